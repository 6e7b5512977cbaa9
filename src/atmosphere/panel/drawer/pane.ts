import type { State } from '../../../store';
import { svgElement } from '../../../ui/svg';

export interface Pane {
  readonly root: HTMLElement;
  /** Called at most once a frame, and only while it shows. */
  show(state: State): void;
}

/** A unit square that is stretched over its box, with a path for each class. Its strokes keep their width. */
export function stretchedSvg(...classNames: string[]): [SVGElement, ...SVGElement[]] {
  const root = svgElement('svg', { viewBox: '0 0 1 1', preserveAspectRatio: 'none', 'aria-hidden': 'true' });
  return [root, ...classNames.map((name) => root.appendChild(svgElement('path', { class: name })))];
}
