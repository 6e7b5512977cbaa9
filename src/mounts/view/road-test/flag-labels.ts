// A label for each flag, on a line from its place. They keep off each other and off all else that is drawn over the level.
import { Box2, Vector2 } from 'three';
import { projectorOf } from '../../../render/pointer';
import type { Stage } from '../../../render/stage';
import type { Store } from '../../../store';
import { byId, element } from '../../../ui/dom';
import type { Flag } from '../../core';
import { flyToFlag, type RoadReport } from '../../model';

/** The list has them all. More labels than this would hide the road. */
const MAX_LABELS = 30;
const MARGIN_PIXELS = 3;
/** The lengths and directions that a label's line may have. The first are best. */
const LINE_PIXELS = [26, 48, 76, 110];
const LINE_DIRECTIONS = [-90, -50, -130, 0, 180, 50, 130, 90].map((degrees) =>
  new Vector2(1, 0).rotateAround(new Vector2(), (degrees * Math.PI) / 180),
);
/** The road is kept clear at about this many places. */
const ROAD_POINTS = 150;
const TO_KEEP_CLEAR =
  '#sketch .handle:not(.road-mark), #sketch text, #drawer > :not([hidden]), #labels > :not([hidden], .road-flags)';

interface Label {
  readonly flag: Flag;
  readonly root: HTMLElement;
  readonly line: HTMLElement;
  readonly tag: HTMLElement;
  readonly size: Vector2;
}

function areaOf(shown: Element): Box2 {
  const { left, top, right, bottom } = shown.getBoundingClientRect();
  return new Box2(new Vector2(left, top), new Vector2(right, bottom));
}

/** The first area that is free, and if possible off the road too. */
function freeArea(foot: Vector2, size: Vector2, room: Box2, taken: Box2[], road: Vector2[]): Box2 | undefined {
  const areas = LINE_PIXELS.flatMap((pixels) =>
    LINE_DIRECTIONS.map((direction) => {
      const offset = size.clone().divideScalar(2).addScalar(pixels).multiply(direction);
      return new Box2().setFromCenterAndSize(offset.add(foot), size);
    }),
  );
  const padded = (area: Box2): Box2 => area.clone().expandByScalar(MARGIN_PIXELS);
  const isFree = (area: Box2): boolean => room.containsBox(area) && !taken.some((other) => other.intersectsBox(area));
  const isOffRoad = (area: Box2): boolean => !road.some((pixel) => area.containsPoint(pixel));
  return (
    areas.find((area) => isFree(padded(area)) && isOffRoad(padded(area))) ??
    areas.map(padded).find(isFree)?.expandByScalar(-MARGIN_PIXELS)
  );
}

function place({ root, line, tag }: Label, foot: Vector2, area: Box2, room: Box2): void {
  const translation = ({ x, y }: Vector2): string => `${Math.round(x)}px ${Math.round(y)}px`;
  const toTag = area.clampPoint(foot, new Vector2()).sub(foot);
  root.style.translate = translation(foot.clone().sub(room.min));
  tag.style.translate = translation(area.min.clone().sub(foot));
  line.style.width = `${toTag.length()}px`;
  line.style.rotate = `${toTag.angle()}rad`;
}

/** Returns what shows the flags of a report, or none, in the frame that is being drawn. */
export function createFlagLabels(stage: Stage, store: Store): (report: RoadReport | undefined) => void {
  const holder = byId('labels').appendChild(element('div', 'road-flags'));
  let shown: RoadReport | undefined;
  let labels: Label[] = [];

  function makeLabels({ run, flags }: RoadReport): Label[] {
    const made = flags.slice(0, MAX_LABELS).map((flag, index) => {
      const line = element('i');
      const tag = element('button', '', element('b', 'flag-number', String(index + 1)), flag.title);
      Object.assign(tag, { type: 'button', title: flag.text, tabIndex: -1 });
      tag.addEventListener('click', () => {
        tag.blur();
        flyToFlag(store, run, flag);
      });
      return { flag, line, tag, root: element('div', `road-flag flag-${flag.kind}`, line, tag) };
    });
    holder.append(...made.map(({ root }) => root));
    return made.map((label) => ({ ...label, size: new Vector2(label.tag.offsetWidth, label.tag.offsetHeight) }));
  }

  function arrange({ run }: RoadReport): void {
    const room = areaOf(byId('labels'));
    const taken = [...document.querySelectorAll(TO_KEEP_CLEAR)].map(areaOf);
    const stride = Math.ceil(run.points.length / ROAD_POINTS);
    const pixelOf = projectorOf(stage.canvas, store.getState());
    const road = run.points.filter((_, index) => index % stride === 0).map(pixelOf);
    for (const label of labels) {
      const foot = pixelOf(label.flag.point);
      const area = room.containsPoint(foot) ? freeArea(foot, label.size, room, taken, road) : undefined;
      label.root.hidden = !area;
      if (!area) continue;
      taken.push(area);
      place(label, foot, area, room);
    }
  }

  return (report) => {
    if (report !== shown) {
      holder.replaceChildren();
      labels = report ? makeLabels(report) : [];
      shown = report;
    }
    // After the frame, when every view has drawn its handles and tags.
    if (report && labels.length > 0) queueMicrotask(() => arrange(report));
  };
}
