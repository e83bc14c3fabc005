// What passes between the page and the worker.

/** JSON from or for Python, whose shape is checked there. */
type Json = any;

/** `kind` is a key of the messages in status.js. */
type FailureReport = { kind: string; detail?: string; url?: string };
type Progress = { name: string; loaded: number; size: number; url?: string };
type Status = Partial<FailureReport & Progress> & { state: "idle" | "loading" | "ready" | "failed" };
type Settlers<T> = { resolve: (value: T) => void; reject: (error: unknown) => void };

interface Error {
  report?: FailureReport;
}
