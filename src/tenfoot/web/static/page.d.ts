export function one<T extends Element = HTMLElement>(selector: string, within?: ParentNode): T;
export function all<T extends Element = HTMLElement>(selector: string, within?: ParentNode): T[];
export function on<K extends keyof DocumentEventMap, T extends Element = HTMLElement>(
  type: K,
  selector: string,
  handle: (target: T, event: DocumentEventMap[K]) => unknown,
): void;
export function request(url: string, body?: unknown): Promise<any>;
export function tell(text: string, options?: { trouble?: boolean; briefly?: boolean; buttons?: string }): void;
export function complain(error: unknown): void;
