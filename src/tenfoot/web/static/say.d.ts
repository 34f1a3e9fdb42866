/** Gives whether the orders were taken. */
export function send(...orders: object[]): Promise<boolean>;
export function guard(): void;
