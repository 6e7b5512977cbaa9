// The first frame has a horse, so these load when one is first ridden.
import { FIGURES } from './animal';
import { ELEPHANT } from './elephant';
import { RHINO } from './rhino';

export function addOtherAnimals(): void {
  FIGURES.set('rhino', RHINO).set('elephant', ELEPHANT);
}
