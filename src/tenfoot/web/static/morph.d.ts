export function morph(element: Element, html: string): void;
