// The rows of the dope sheet as elements: a ruler, a row for all keys, and one for each piece.
import { button, element } from '../../../ui/dom';
import {
  bakeClip,
  frameInClip,
  keysOf,
  legsOf,
  pieceNamed,
  pinHolding,
  type Clip,
  type PieceModel,
  type Pin,
  type PlacedKey,
} from '../../core';
import { treeOf } from '../workbench/pieces-pane';

const EASE_LABELS = { linear: 'Linear', smooth: 'Smooth', ease: 'Ease in and out', hold: 'Hold' };
const RULER_STEPS = [1, 2, 5, 10];
const MAX_RULER_LABELS = 26;
const MAX_INDENT = 6;

export const EASE_OPTIONS = Object.entries(EASE_LABELS);

export interface SheetContent {
  readonly model: PieceModel;
  readonly clip: Clip;
  readonly selectedKeys: readonly PlacedKey[];
  readonly selectedPin: Pin | undefined;
  readonly chosenPiece: number | null;
}

/** The style sheet places an element by its `--frame`. */
function atFrame(made: HTMLElement, frame: number): HTMLElement {
  made.style.setProperty('--frame', String(frame));
  made.dataset.frame = String(frame);
  return made;
}

function keyMark(frame: number, classes: readonly (string | false)[], title: string): HTMLElement {
  return Object.assign(atFrame(element('i', ['key', ...classes.filter(Boolean)].join(' ')), frame), { title });
}

/** A pin that runs past the end of a loop is two bars. */
function pinBars({ model, clip, selectedPin }: SheetContent, pin: Pin): HTMLElement[] {
  const end = pin.from + pin.frames;
  const missed = bakeClip(model, clip).framesOutOfReach.get(pin) ?? [];
  const spans = [[pin.from, Math.min(end, clip.frames)], ...(end > clip.frames ? [[0, end - clip.frames]] : [])];
  const bars = spans.map(([from = 0, to = 0], index) => {
    const ends = [...(index === 0 ? ['start'] : []), ...(index === spans.length - 1 ? ['end'] : [])];
    const grips = ends.map((part) => element('b', part));
    const bar = atFrame(element('div', `pin ${pin === selectedPin ? 'selected' : ''}`, ...grips), from);
    bar.style.setProperty('--span', String(to - from));
    bar.dataset.pin = String(clip.pins.indexOf(pin));
    bar.title = `${pin.piece} is pinned from frame ${pin.from} to ${frameInClip(clip, end)}. Drag the bar, or either end.`;
    return bar;
  });
  return [...bars, ...missed.map((frame) => atFrame(element('i', 'missed'), frame))];
}

function row(className: string, head: HTMLElement, marks: readonly HTMLElement[]): HTMLElement {
  return element('div', `row ${className}`, element('div', 'head', head), element('div', 'lane', ...marks));
}

function pieceRow(content: SheetContent, piece: number, depth: number, choose: (piece: number) => void): HTMLElement {
  const { model, clip, selectedKeys, chosenPiece } = content;
  const { name } = model.pieces[piece]!;
  const keys = clip.tracks.find((track) => pieceNamed(model, track.piece) === piece);
  const selected = new Set(selectedKeys.filter((key) => key.piece === keys?.piece).map(({ frame }) => frame));
  const marks = (keys?.keys ?? []).flatMap(({ frame, ease }) => {
    const isOverridden = pinHolding(model, clip, piece, frame) !== undefined;
    const title = `${name}, frame ${frame}: ${EASE_LABELS[ease]}${isOverridden ? '. A pin poses it here.' : ''}`;
    const mark = keyMark(frame, [ease, selected.has(frame) && 'selected', isOverridden && 'overridden'], title);
    mark.dataset.piece = keys!.piece;
    return clip.isLoop && frame === 0 ? [mark, atFrame(element('i', `echo ${ease}`), clip.frames)] : mark;
  });
  const pins = clip.pins
    .filter((pin) => pieceNamed(model, pin.piece) === piece)
    .flatMap((pin) => pinBars(content, pin));
  const head = button({ label: name, help: `Choose ${name}`, run: () => choose(piece) });
  head.style.paddingLeft = `${8 + 8 * Math.min(depth, MAX_INDENT)}px`;
  const made = row(`${piece === chosenPiece ? 'chosen' : ''} ${marks.length + pins.length > 0 ? 'keyed' : ''}`, head, [
    ...pins,
    ...marks,
  ]);
  made.dataset.row = String(piece);
  return made;
}

/** The piece tree, with the legs and what carries them ahead of the rest, so that a walk needs no scrolling. */
function legsFirst(model: PieceModel): ReturnType<typeof treeOf> {
  const { pieces } = model;
  const legs = new Set(legsOf(model).flatMap((leg) => leg.pieces));
  for (const [piece, { parent }] of pieces.entries()) if (legs.has(parent)) legs.add(piece);
  // A set's iterator also visits what is added meanwhile, so this climbs to the root.
  for (const piece of legs) legs.add(pieces[piece]?.parent ?? -1);
  return treeOf(model).toSorted((a, b) => Number(legs.has(b.piece)) - Number(legs.has(a.piece)));
}

export function rulerRow(clip: Clip): HTMLElement {
  const step = RULER_STEPS.find((frames) => clip.frames / frames <= MAX_RULER_LABELS) ?? RULER_STEPS.at(-1)!;
  const labels = Array.from({ length: Math.floor(clip.frames / step) + 1 }, (_, index) =>
    atFrame(element('span', '', String(index * step)), index * step),
  );
  return row('ruler', element('span'), labels);
}

/** The first is the row for all pieces. */
export function sheetRows(content: SheetContent, choose: (piece: number | null) => void): HTMLElement[] {
  const { model, clip, selectedKeys, chosenPiece } = content;
  const all = keysOf(clip);
  const countAt = (keys: readonly PlacedKey[], frame: number): number =>
    keys.filter((key) => key.frame === frame).length;
  const columns = [...new Set(all.map(({ frame }) => frame))].map((frame) =>
    keyMark(frame, [countAt(all, frame) === countAt(selectedKeys, frame) && 'selected'], `All keys of frame ${frame}`),
  );
  const parents = new Set(model.pieces.map(({ parent }) => parent));
  // A flare or another bare point has nothing to show, so it gets a row only once it matters.
  const isListed = (piece: number): boolean =>
    model.pieces[piece]!.triangles.length > 0 ||
    parents.has(piece) ||
    piece === chosenPiece ||
    clip.tracks.some((track) => pieceNamed(model, track.piece) === piece);
  const allHead = button({ label: 'All pieces', help: 'Choose no piece', run: () => choose(null) });
  return [
    row('all', allHead, columns),
    ...legsFirst(model)
      .filter(({ piece }) => isListed(piece))
      .map(({ piece, depth }) => pieceRow(content, piece, depth, choose)),
  ];
}
