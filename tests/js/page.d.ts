declare const Bokeh: any;

interface Window {
  pydwzGuard?: (url?: string) => void;
}

// The checker cannot know which element a selector finds or an event comes from.
interface Document {
  getElementById(id: string): any;
}
interface EventTarget {
  closest?(selectors: string): any;
  matches?(selectors: string): boolean;
  getAttribute?(name: string): string | null;
  focus?(): void;
  name?: any;
  src?: any;
  tagName?: string;
  type?: any;
  value?: any;
}
interface ParentNode {
  querySelector(selectors: string): any;
  querySelectorAll(selectors: string): NodeListOf<any>;
}

/** The keys of a link. */
type Keys = Record<string, string>;
