// Parameters that are cells of the rows in use.
import { InputError } from '../../../common/errors';
import { linearScale, type ChoiceParam, type NumberParam, type Param } from '../../../common/params';
import { BODIES, BODY_NAMES, type BodyName } from '../body';
import { withNumberCell } from '../data-table';
import { rowNameAsOpened, tableAsOpened, withCellAsOpened } from '../tables/as-opened';
import type { Animal, SADDLE_DEFAULTS } from '../tables/columns';
import { activeSaddleOf, saddlesOf, withAnimal, withBodyFor, withSignedCell, withTable } from '../tables/saddles';
import { hasRow, rowOf, type MountTables, type TableKind } from '../tables/tables';
import {
  CENTIMETERS_PER_METER,
  MOVING_MODES,
  RATE_COLUMNS,
  rateRowName,
  type MovingMode,
  type RateColumn,
} from '../tables/tuning';

type CellText = readonly [label: string, unit: string, sliderMax: number, decimals: number, help: string];

const accel = (label: string, when: string): CellText => [
  label,
  'cm/s²',
  3000,
  0,
  `How fast the speed changes when the rider ${when}`,
];

const RATE_TEXTS: Record<RateColumn, CellText> = {
  AccelToStationary: accel('To stationary', 'lets go, brakes or turns steeply'),
  AccelToWalking: accel('To walking', 'asks for a walk or backs up'),
  AccelToRunning: accel('To running', 'asks for a run'),
  AccelToSprinting: accel('To sprinting', 'asks for a sprint'),
  LeanTurnRateAccel: ['Lean build-up', '°/s²', 1000, 0, 'How fast a lean turn builds up'],
  TargetLeanTurnRate: ['Lean turn', '°/s', 360, 0, 'The rate of a full lean turn'],
  SteepTurnRate: ['Steep turn', '°/s', 360, 0, 'The rate of a steep turn'],
};

const ENDURANCE_TEXTS = {
  SprintEnduranceDrain: ['Sprint drain', '/s', 30, 1, 'What sprinting costs, out of 100'],
  EnduranceRegeneration: ['Regeneration', '/s', 40, 1, 'What comes back after 1.5 s without sprint or damage'],
  RiderEnduranceDamageModifier: ['Rider shield', '×', 1, 2, "The share of the rider's damage that costs no endurance"],
  MountEnduranceDamageModifier: ['Mount shield', '×', 1, 2, "The share of the mount's damage that costs no endurance"],
} as const satisfies Partial<Record<keyof typeof SADDLE_DEFAULTS, CellText>>;

const SNOWPLOW_TEXTS = {
  SnowplowRadius: ['Plow radius', 'cm', 300, 0, 'The size of the sphere that knocks dummies back'],
  SnowplowForward: ['Plow ahead', 'cm', 400, 0, "How far it is ahead of the mount's middle"],
  SnowplowHeight: ['Plow height', 'cm', 300, 0, 'How high it is above the ground'],
  HeavyFromSprintShare: [
    'Heavy from',
    '×',
    1,
    2,
    'Where heavy knockback begins, from RunSpeed at 0 to SprintSpeed at 1',
  ],
  Strength: ['Strength', '', 50, 0, 'Heavy knockback does damage by this and the speed'],
} as const satisfies Partial<Record<keyof Animal, CellText>>;

export const ENDURANCE_IDS = Object.keys(ENDURANCE_TEXTS).map((column) => `saddle.${column}`);
export const SNOWPLOW_IDS = Object.keys(SNOWPLOW_TEXTS).map((column) => `animal.${column}`);

export function rateParamId(mode: MovingMode, column: string): string {
  return `rates.${mode}.${column}`;
}

/** The only parameters whose values Funcom's Mounts page gives. */
export const THE_GAMES_IDS = [
  'saddle.WalkSpeed',
  'saddle.RunSpeed',
  'saddle.RiderEnduranceDamageModifier',
  rateParamId('Run', 'AccelToRunning'),
  'stick.maxForward',
  'stick.maxLean',
  'stick.maxSteep',
];

export function originInWords(id: string): string {
  return THE_GAMES_IDS.includes(id) ? "The horse's default is the game's." : 'The default is our own choice.';
}

interface Cell {
  readonly id: string;
  readonly kind: TableKind;
  readonly rowIn: (tables: MountTables) => string;
  readonly column: string;
}

function cellParam(stock: MountTables, { id, kind, rowIn, column }: Cell, text: CellText): NumberParam<MountTables> {
  const [label, unit, sliderMax, decimals, help] = text;
  const valueIn = (tables: MountTables, row: string): number =>
    Math.abs((rowOf(tables, kind, row) as Record<string, unknown>)[column] as number);
  const read = (tables: MountTables): number => valueIn(tables, rowIn(tables));
  function readAsOpened(tables: MountTables): number {
    const row = rowNameAsOpened(tables[kind], rowIn(tables));
    // A row that was added has no value to go back to.
    return row === undefined ? read(tables) : valueIn({ ...tables, [kind]: tableAsOpened(tables[kind]) }, row);
  }
  return {
    kind: 'number',
    id,
    label,
    help: `${column}: ${help}. ${originInWords(id)}`,
    unit,
    min: 0,
    max: sliderMax === 1 ? 1 : 100_000,
    decimals,
    slider: () => linearScale(0, sliderMax),
    initial: read(stock),
    initialIn: readAsOpened,
    restore: (tables) => withTable(tables, kind, withCellAsOpened(tables[kind], rowIn(tables), column)),
    read,
    write(tables, value) {
      if (value === read(tables) && hasRow(tables[kind], rowIn(tables))) return tables;
      return withTable(tables, kind, withSignedCell(tables[kind], rowIn(tables), column, value));
    },
  };
}

const saddleCell = (column: string): Cell => ({
  id: `saddle.${column}`,
  kind: 'saddles',
  rowIn: ({ saddle }) => saddle,
  column,
});

function speedParam(stock: MountTables, mode: MovingMode): NumberParam<MountTables> {
  const column = `${mode}Speed` as const;
  return {
    ...cellParam(stock, saddleCell(column), [`${mode} speed`, 'cm/s', 2500, 0, `The top speed of the ${mode} mode`]),
    metric: { unit: 'm/s', perUnit: 1 / CENTIMETERS_PER_METER },
    min: 1,
    max: 10_000,
    slider: () => linearScale(1, 2500),
    write(tables, value) {
      const row = rowOf(tables, 'saddles', tables.saddle);
      if (value === row[column]) return tables;
      const { WalkSpeed: walk, RunSpeed: run, SprintSpeed: sprint } = Object.assign({ ...row }, { [column]: value });
      // A saddle that is disabled already may need several edits to be put right.
      if ((walk > run || run > sprint) && activeSaddleOf(tables).tuning)
        throw new InputError(`The speeds must rise from walk to run to sprint, not be ${walk}, ${run} and ${sprint}.`);
      return withTable(tables, 'saddles', withNumberCell(tables.saddles, tables.saddle, column, value));
    },
  };
}

function bodyParam(
  id: string,
  label: string,
  help: string,
  write: (tables: MountTables, body: BodyName) => MountTables,
): ChoiceParam<MountTables> {
  return {
    kind: 'choice',
    id,
    label,
    help,
    choices: Object.fromEntries(BODY_NAMES.map((name) => [name, BODIES[name].label])),
    initial: 'horse',
    read: (tables) => activeSaddleOf(tables).saddle.body,
    write: (tables, body) => write(tables, body as BodyName),
  };
}

/** A table may have no saddle for a horse. */
function firstAnimalOf(tables: MountTables): BodyName {
  return (saddlesOf(tables).find(({ fault }) => !fault) ?? activeSaddleOf(tables).saddle).body;
}

/** A cell's reset restores what its file has. */
export function cellParams(stock: MountTables): Param<MountTables>[] {
  const rates = MOVING_MODES.flatMap((mode) =>
    RATE_COLUMNS.map((column) => {
      const cell = {
        id: rateParamId(mode, column),
        kind: 'rates',
        rowIn: (tables: MountTables) => rateRowName(tables, mode),
        column,
      } as const;
      const [label, unit, sliderMax, decimals, help] = RATE_TEXTS[column];
      return cellParam(stock, cell, [label, unit, sliderMax, decimals, `${help}, in the ${mode} mode`]);
    }),
  );
  const snowplow = Object.entries(SNOWPLOW_TEXTS).map(([column, text]) =>
    cellParam(
      stock,
      { id: `animal.${column}`, kind: 'animals', rowIn: (tables) => activeSaddleOf(tables).saddle.body, column },
      text,
    ),
  );
  return [
    {
      ...bodyParam('mount.animal', 'Animal', 'Takes the first saddle that fits it.', withAnimal),
      initialIn: firstAnimalOf,
    },
    bodyParam(
      'mount.body',
      'Body',
      "The body for this saddle's TargetCharacter, which names no animal of ours.",
      (tables, body) => withBodyFor(tables, activeSaddleOf(tables).saddle.target, body),
    ),
    ...MOVING_MODES.map((mode) => speedParam(stock, mode)),
    ...Object.entries(ENDURANCE_TEXTS).map(([column, text]) => cellParam(stock, saddleCell(column), text)),
    ...rates,
    ...snowplow,
  ];
}
