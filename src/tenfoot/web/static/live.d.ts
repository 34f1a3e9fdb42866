export function connect(): void;
export function hangUp(): void;
