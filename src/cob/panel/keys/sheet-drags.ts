// What the pointer does on the dope sheet: scrub, select, and drag keys and pins.
import { clamp } from '../../../common/maths';
import { cancelGesture, orSayWhy, runCommand, type Gesture } from '../../../store';
import { element } from '../../../ui/dom';
import { followDrag } from '../../../ui/drag';
import type { PageContext } from '../../../ui/page';
import { isSamePlace, keysOf, lastKeyFrameOf, withPinShifted, type Clip, type KeyPlace } from '../../core';
import { clipOnSheet, SET_KEY, updateBench, updateSheet } from '../../model';
import { beginKeyDrag, editClip, selectKeys, showClipFrame } from '../../model/keys/actions';

const DRAG_PIXELS = 4;
const DOUBLE_CLICK_MS = 400;

interface SheetDrag {
  move(event: PointerEvent): void;
  /** In place of any move, if the pointer never left where it was pressed. */
  click?(): void;
  end?(): void;
}

export function addSheetDrags(context: PageContext, sheet: HTMLElement): void {
  const { store, keyboard } = context;
  let cancel: (() => void) | undefined;
  let lastClick = { place: '', timeMs: 0 };
  // eslint-disable-next-line no-restricted-syntax -- The key guide already says that Esc cancels a drag.
  keyboard.bind({ keys: ['Escape'], priority: Infinity, when: () => cancel !== undefined, run: () => cancel?.() });

  /** Not rounded, and not kept inside the clip. */
  function frameAt(clip: Clip, { clientX }: PointerEvent): number {
    const { left, width } = sheet.querySelector('.lane')!.getBoundingClientRect();
    return (clip.frames * (clientX - left)) / width;
  }
  const framesBetween = (clip: Clip, from: PointerEvent, to: PointerEvent): number =>
    Math.round(frameAt(clip, to) - frameAt(clip, from));
  const showFrameAt = (clip: Clip, event: PointerEvent): void =>
    showClipFrame(store, clamp(Math.round(frameAt(clip, event)), 0, lastKeyFrameOf(clip)));

  function dragKeys(clip: Clip, press: PointerEvent, mark: HTMLElement, gesture: Gesture): SheetDrag {
    const frame = Number(mark.dataset.frame);
    const pressed = keysOf(clip).filter(
      (key) => key.frame === frame && (mark.dataset.piece ?? key.piece) === key.piece,
    );
    const { selectedKeys } = store.getState().ui.sheet;
    const isAmong = (places: readonly KeyPlace[], key: KeyPlace): boolean =>
      places.some((place) => isSamePlace(place, key));
    const wasSelected = pressed.every((key) => isAmong(selectedKeys, key));
    const others = press.shiftKey ? selectedKeys.filter((key) => !isAmong(pressed, key)) : [];
    if (!wasSelected) selectKeys(store, [...others, ...pressed]);
    const shift = beginKeyDrag(store, gesture);
    return {
      move: (event) => shift(framesBetween(clip, press, event), event.ctrlKey || event.metaKey || event.altKey),
      click() {
        if (wasSelected) selectKeys(store, press.shiftKey ? others : pressed);
        if (!press.shiftKey) showClipFrame(store, frame);
      },
    };
  }

  function dragPin(clip: Clip, press: PointerEvent, bar: HTMLElement, gesture: Gesture): SheetDrag {
    const pin = clip.pins[Number(bar.dataset.pin)]!;
    const part = (['start', 'end'] as const).find((end) => (press.target as Element).matches(`.${end}`)) ?? 'whole';
    updateSheet(store, { selectedKeys: [], selectedPin: { piece: pin.piece, frame: pin.from } });
    return {
      move(event) {
        const changed = withPinShifted(clip, pin, part, framesBetween(clip, press, event));
        editClip(store, 'Change the pin', () => changed, gesture);
        updateSheet(store, { selectedPin: { piece: pin.piece, frame: changed.pins.at(-1)!.from } });
      },
      click: () => showFrameAt(clip, press),
    };
  }

  function dragBox(clip: Clip, press: PointerEvent, row: HTMLElement): SheetDrag {
    const kept = press.shiftKey ? store.getState().ui.sheet.selectedKeys : [];
    const box = element('div', 'dope-sheet-box');
    return {
      move({ clientX, clientY }) {
        const [left, right] = [press.clientX, clientX].sort((a, b) => a - b) as [number, number];
        const [top, bottom] = [press.clientY, clientY].sort((a, b) => a - b) as [number, number];
        Object.assign(box.style, {
          left: `${left}px`,
          top: `${top}px`,
          width: `${right - left}px`,
          height: `${bottom - top}px`,
        });
        document.body.append(box);
        const inside = [...sheet.querySelectorAll<HTMLElement>('.key')].filter((mark) => {
          const place = mark.getBoundingClientRect();
          return place.right > left && place.left < right && place.bottom > top && place.top < bottom;
        });
        // A mark in the row for all pieces stands for its whole frame.
        const boxed = new Set(inside.map(({ dataset }) => `${dataset.frame!} ${dataset.piece ?? ''}`));
        const keys = keysOf(clip).filter(
          ({ frame, piece }) => boxed.has(`${frame} ${piece}`) || boxed.has(`${frame} `),
        );
        selectKeys(store, [...kept, ...keys]);
      },
      click() {
        selectKeys(store, kept);
        if (row.matches('.all')) updateBench(store, { piece: null });
        showFrameAt(clip, press);
        // The rows are made anew between the two clicks, so the browser does not see a double click.
        const place = `${row.dataset.row ?? ''} ${Math.round(frameAt(clip, press))}`;
        if (place === lastClick.place && press.timeStamp - lastClick.timeMs < DOUBLE_CLICK_MS)
          runCommand(context, SET_KEY);
        lastClick = { place, timeMs: press.timeStamp };
      },
      end: () => box.remove(),
    };
  }

  function dragFor(clip: Clip, press: PointerEvent, row: HTMLElement, gesture: Gesture): SheetDrag {
    const target = press.target as HTMLElement;
    if (row.matches('.ruler')) {
      showFrameAt(clip, press);
      return { move: (event) => showFrameAt(clip, event) };
    }
    if (row.dataset.row) updateBench(store, { piece: Number(row.dataset.row) });
    if (target.matches('.key')) return dragKeys(clip, press, target, gesture);
    const bar = target.closest<HTMLElement>('.pin');
    return bar ? dragPin(clip, press, bar, gesture) : dragBox(clip, press, row);
  }

  sheet.addEventListener('pointerdown', (press) => {
    const clip = clipOnSheet(store.getState());
    const row = (press.target as Element).closest<HTMLElement>('.row');
    if (press.button !== 0 || !clip || !row || (press.target as Element).closest('.head')) return;
    (document.activeElement as HTMLElement | null)?.blur();
    const gesture = Symbol();
    const { selectedKeys, selectedPin } = store.getState().ui.sheet;
    const drag = dragFor(clip, press, row, gesture);
    let hasMoved = false;
    function finish(): void {
      cancel = undefined;
      drag.end?.();
    }
    cancel = () => {
      cancelGesture(store, gesture);
      updateSheet(store, { selectedKeys, selectedPin });
      finish();
    };
    function onMove(event: PointerEvent): void {
      hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > DRAG_PIXELS;
      if (cancel && hasMoved && !orSayWhy(store, () => drag.move(event))) finish();
    }
    followDrag(sheet, press, onMove, () => {
      if (cancel && !hasMoved) drag.click?.();
      finish();
    });
  });
}
