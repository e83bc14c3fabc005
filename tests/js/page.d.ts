declare const Bokeh: any;

interface Window {
  pydwzGuard?: (url?: string) => void;
}

// What a selector finds is unknown to the checker, and the scripts carry no casts.
interface ParentNode {
  querySelector(selectors: string): any;
  querySelectorAll(selectors: string): NodeListOf<any>;
}
