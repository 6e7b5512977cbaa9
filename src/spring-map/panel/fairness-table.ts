// The starts' figures as a table: a row for each start, and a bar behind each figure.
import { formatDecimal } from '../../common/text';
import type { Level } from '../../store';
import { lengthInWords } from '../../terrain/core';
import { element } from '../../ui/dom';
import { BASE_RADIUS_METERS, CELL_METERS, spreadOf, type StartFigures } from '../core';

/** Figures that differ by less than this share count as even. */
const EVEN_SPREAD = 0.05;

interface Column {
  readonly label: string;
  readonly help: string;
  /** For each start. It is undefined where it has no meaning. */
  readonly figures: readonly (number | undefined)[];
  readonly inWords: (figure: number) => string;
  /** For what a fair map gives every start alike: a difference that is too small to matter, whatever its share. */
  readonly negligible?: number;
}

function columnsOf(level: Level, starts: readonly StartFigures[]): Column[] {
  const walk = (meters: number): string => (meters < Infinity ? lengthInWords(level, meters, 0) : 'No way');
  const toOthers = (figures: StartFigures, index: number): number[] => figures.metersToStarts.toSpliced(index, 1);
  const nearestStart: Column = {
    label: 'Nearest start',
    help: 'The walk to the nearest other start.',
    figures: starts.map((figures, index) => Math.min(...toOthers(figures, index))),
    inWords: walk,
    negligible: CELL_METERS,
  };
  const metal: Column[] = [
    {
      label: 'Nearest metal',
      help: 'The walk to the nearest metal spot.',
      figures: starts.map(({ metersToMetal }) => metersToMetal),
      inWords: walk,
      negligible: CELL_METERS,
    },
    {
      label: 'Own metal',
      help: 'The yield of the spots that are nearer to this start than to any other. Equally near starts share a spot.',
      figures: starts.map(({ nearerMetalPerSecond }) => nearerMetalPerSecond),
      inWords: (metalPerSecond) => `+${formatDecimal(metalPerSecond, 1)}`,
      negligible: 0.1,
    },
  ];
  const flatGround: Column = {
    label: 'Flat ground',
    help: `How much of the dashed circle takes a factory, within a walk of ${walk(BASE_RADIUS_METERS)}.`,
    figures: starts.map(({ flatShare }) => flatShare),
    inWords: (share) => `${Math.round(100 * share)}%`,
    negligible: 0.02,
  };
  const toStarts = starts.map((_, other): Column => ({
    label: `To start ${other + 1}`,
    help: `The walk to start ${other + 1}.`,
    figures: starts.map(({ metersToStarts }, index) => (index === other ? undefined : metersToStarts[other])),
    inWords: walk,
  }));
  return [
    ...(level.springMap.metalSpots.length > 0 ? metal : []),
    flatGround,
    ...(starts.length > 2 ? [nearestStart] : []),
    ...(starts.length > 1 ? toStarts : []),
  ];
}

const knownOf = ({ figures }: Column): number[] => figures.filter((figure) => figure !== undefined);

function spreadIn(column: Column): number {
  return column.negligible === undefined ? 0 : spreadOf(knownOf(column), column.negligible);
}

function cellOf(column: Column, figure: number | undefined): HTMLElement {
  if (figure === undefined) return element('td');
  const cell = element('td', figure === Infinity ? 'danger' : '', column.inWords(figure));
  const most = Math.max(...knownOf(column).filter(Number.isFinite));
  if (column.negligible && figure < Infinity && most > column.negligible)
    cell.style.setProperty('--share', `${(100 * figure) / most}%`);
  cell.classList.toggle('uneven', spreadIn(column) > EVEN_SPREAD);
  return cell;
}

export interface Judgement {
  readonly text: string;
  readonly isFaulty: boolean;
}

function judgementOf(starts: readonly StartFigures[], columns: readonly Column[]): Judgement {
  if (starts.length < 2) return { text: 'Add another start to compare with.', isFaulty: false };
  const unreached = starts[0]!.metersToStarts.indexOf(Infinity);
  if (unreached >= 0) return { text: `No way from start 1 to start ${unreached + 1}`, isFaulty: true };
  const [worst] = columns.toSorted((a, b) => spreadIn(b) - spreadIn(a)) as [Column];
  if (spreadIn(worst) <= EVEN_SPREAD) return { text: `Even, to within ${100 * EVEN_SPREAD}%`, isFaulty: false };
  return { text: `${worst.label} differs by ${Math.round(100 * spreadIn(worst))}%`, isFaulty: true };
}

export function fairnessTableOf(level: Level, starts: readonly StartFigures[]): Judgement & { table: HTMLElement } {
  const columns = columnsOf(level, starts);
  const headings = columns.map(({ label, help }) => Object.assign(element('th', '', label), { title: help }));
  const rows = starts.map((_, index) =>
    element(
      'tr',
      '',
      Object.assign(element('th', '', `Start ${index + 1}`), { scope: 'row' }),
      ...columns.map((column) => cellOf(column, column.figures[index])),
    ),
  );
  const table = element('table', '', element('tr', '', element('td'), ...headings), ...rows);
  return { table, ...judgementOf(starts, columns) };
}
