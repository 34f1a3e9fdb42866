/** Gives whether the orders were taken. */
export function send(...orders: object[]): Promise<boolean>;
/** Gives whether the line that the address plays was taken. */
export function post(address: string, message: object): Promise<boolean>;
export const DOUBLE_TAP: number;
export function guard(): void;
/** What a field holds, spelled as its data-as says. */
export function valueIn(field: Element): string;
