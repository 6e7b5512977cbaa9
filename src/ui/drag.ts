/** Follows one pointer from its press until it is released or lost. */
export function followDrag(
  target: HTMLElement,
  press: PointerEvent,
  onMove: (event: PointerEvent) => void,
  onEnd: (event: PointerEvent) => void = () => undefined,
): void {
  const drag = new AbortController();
  function listen(type: 'pointermove' | 'pointerup' | 'pointercancel', listener: (event: PointerEvent) => void): void {
    const forThisPointer = (event: PointerEvent): void => {
      if (event.pointerId === press.pointerId) listener(event);
    };
    window.addEventListener(type, forThisPointer, { signal: drag.signal });
  }
  function end(event: PointerEvent): void {
    drag.abort();
    onEnd(event);
  }
  if (press.isTrusted) target.setPointerCapture(press.pointerId);
  listen('pointermove', onMove);
  listen('pointerup', end);
  listen('pointercancel', end);
}
