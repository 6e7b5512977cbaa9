// Draws the marks, then moves the Inspect card off them, and then fits the flyers' labels into what is left.
import { Vector2, type Box2 } from 'three';
import type { Stage, View } from '../../render/stage';
import { createFlyersView } from './flyers';
import { drawLurchMarks } from './lurch-marks';
import { drawRouteMarks, type MarkAreas } from './route-marks';
import { elementArea, overlapOf } from './screen-areas';

const GAP_PIXELS = 8;
/** How much worse it is to cover the node itself than the vertices around it. */
const NODE_WEIGHT = 100;

export interface FlightElements {
  /** The free part of the view, which holds the labels. */
  readonly labels: HTMLElement;
  readonly drawer: HTMLElement;
  readonly notices: HTMLElement;
  readonly explanation: HTMLElement;
}

/** The card stays in the drawer unless it would cover its node there. Then it goes to the top of the view. */
function createCardMover({ labels, notices, explanation }: FlightElements): (node: MarkAreas['node']) => void {
  let shift = new Vector2();
  return (node) => {
    if (!node || explanation.hidden) return;
    const home = elementArea(explanation).translate(shift.clone().negate());
    const room = elementArea(labels).expandByScalar(-GAP_PIXELS);
    const top = Math.max(room.min.y, elementArea(notices).max.y + GAP_PIXELS);
    const shifts = [
      new Vector2(),
      new Vector2(room.max.x - home.max.x, 0),
      new Vector2(room.min.x - home.min.x, top - home.min.y),
      new Vector2(room.max.x - home.max.x, top - home.min.y),
    ];
    const costs = shifts.map((tried) => {
      const area = home.clone().translate(tried);
      return NODE_WEIGHT * overlapOf(area, node.own) + overlapOf(area, node.whole);
    });
    shift = shifts[costs.indexOf(Math.min(...costs))]!.round();
    explanation.style.translate = `${shift.x}px ${shift.y}px`;
  };
}

export function createFlightView(stage: Stage, elements: FlightElements): View {
  const showFlyers = createFlyersView(stage, elements.labels);
  const moveCard = createCardMover(elements);
  let layOut = (): void => undefined;
  // A card opens, and a notice comes or goes, without a new picture.
  const observer = new ResizeObserver(() => layOut());
  for (const element of [elements.drawer, elements.notices]) observer.observe(element);
  return (frame) => {
    const { flags, node } = drawRouteMarks(stage, frame);
    const lurchTags = drawLurchMarks(stage, frame);
    const placeLabels = showFlyers(frame);
    layOut = () => {
      moveCard(node);
      const cards: Box2[] = [...elements.drawer.children, ...elements.notices.children].map(elementArea);
      placeLabels([...flags, ...lurchTags, ...(node ? [node.own] : []), ...cards]);
    };
    layOut();
  };
}
