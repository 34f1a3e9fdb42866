export function one<T extends Element = HTMLElement>(selector: string, within?: ParentNode): T;
export function all<T extends Element = HTMLElement>(selector: string, within?: ParentNode): T[];
export function on<K extends keyof DocumentEventMap, T extends Element = HTMLElement>(
  type: K,
  selector: string,
  handle: (target: T, event: DocumentEventMap[K]) => unknown,
): void;
export function request(url: string, body?: unknown, signal?: AbortSignal): Promise<any>;
export function requestQuietly(url: string, body?: unknown): Promise<any>;
export { tell } from "./messages.js";
export function whileBusy(element: Element, task: () => Promise<unknown>): Promise<void>;
export function complain(error: unknown): void;
export class Unanswered extends Error {}
