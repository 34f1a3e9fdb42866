/** Gives whether the orders were taken. */
export function send(...orders: object[]): Promise<boolean>;
/** Gives whether the line that the address plays was taken. */
export function post(address: string, message: object): Promise<boolean>;
export const DOUBLE_TAP: number;
export function guard(): void;
