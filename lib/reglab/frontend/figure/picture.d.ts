// The interface of picture.js, for the scripts that tsc checks.

export type Position = unknown[];
/** A reply of `FrameRenderer.handle_request`. */
export type Reply = { frames: { position: Position }[]; stage?: string };

export interface Link {
  ask(request: object): Promise<unknown>;
  moved(position: Position): void;
  /** What the figure says while it waits. */
  silence: string;
  /** Whether every request is answered in the end, however long that takes. */
  isReliable?: boolean;
  /** Selects the layout after each resize. By default, it is narrow below `NARROW` pixels. */
  isNarrow?(): boolean;
  canPrefetch?(): boolean;
  /** If it returns a promise, the figure looks for the frame again afterwards, and does not `ask`. */
  loadFrame?(position: Position, narrow: boolean): Promise<unknown> | undefined;
}

export const NARROW: number;

export function mountFigure(
  element: HTMLElement,
  description: object,
  link: Link,
): {
  setPosition(position: Position): void;
  addFrames(reply: Reply, narrow: boolean): void;
  refresh(): void;
  unmount(): void;
};
