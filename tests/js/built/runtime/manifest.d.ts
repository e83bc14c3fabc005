// Written by pydwz/bundle/assemble.py.
export const info: object;
export const library: string;
export const parts: Record<string, { file: string; size: number; needs: string[] }>;
export const styles: Record<string, string>;
export const workerSource: string;
