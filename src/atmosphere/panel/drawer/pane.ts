import type { State } from '../../../store';

export interface Pane {
  readonly root: HTMLElement;
  /** Called at most once a frame, and only while it shows. */
  show(state: State): void;
}

/** Its viewBox is stretched over its box, and its strokes keep their width. */
export function stretchedSvg(width: number, height: number, ...classNames: string[]): [SVGElement, ...SVGElement[]] {
  const shape = (tag: string): SVGElement => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const [root, paths] = [shape('svg'), classNames.map(() => shape('path'))];
  for (const [name, value] of Object.entries({
    viewBox: `0 0 ${width} ${height}`,
    preserveAspectRatio: 'none',
    'aria-hidden': 'true',
  }))
    root.setAttribute(name, value);
  paths.forEach((path, index) => root.appendChild(path).setAttribute('class', classNames[index]!));
  return [root, ...paths];
}
