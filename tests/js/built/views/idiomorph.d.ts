// Copied in by pydwz/bundle/shell.py.
export const Idiomorph: { morph(old: Element, next: Node[], options: object): void };
