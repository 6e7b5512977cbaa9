import { InputError } from '../../common/errors';
import { linearScale, type NumberParam } from '../../common/params';
import { withNumberCell } from './data-table';
import {
  CENTIMETERS_PER_METER,
  MOVING_MODES,
  RATE_COLUMNS,
  rateRowName,
  tuningOf,
  type MountTables,
  type MovingMode,
  type RateColumn,
} from './tuning';

const OURS = 'The default is our own choice.';
const THE_GAMES = "The default is the game's.";

const accel = (label: string, aim: string): RateText => ({
  label,
  unit: 'cm/s²',
  sliderMax: 3000,
  help: `How fast the speed changes ${aim}`,
});

interface RateText {
  readonly label: string;
  readonly unit: string;
  readonly sliderMax: number;
  readonly help: string;
}

const RATE_TEXTS: Record<RateColumn, RateText> = {
  AccelToStationary: accel('To stationary', 'when the rider lets go, brakes or turns steeply'),
  AccelToWalking: accel('To walking', 'when the rider asks for a walk or backs up'),
  AccelToRunning: accel('To running', 'when the rider asks for a run'),
  AccelToSprinting: accel('To sprinting', 'when the rider asks for a sprint'),
  LeanTurnRateAccel: { label: 'Lean build-up', unit: '°/s²', sliderMax: 1000, help: 'How fast a lean turn builds up' },
  TargetLeanTurnRate: { label: 'Lean turn', unit: '°/s', sliderMax: 360, help: 'The rate of a full lean turn' },
  SteepTurnRate: { label: 'Steep turn', unit: '°/s', sliderMax: 360, help: 'The rate of a steep turn' },
};

export function rateParamId(mode: MovingMode, column: RateColumn): string {
  return `rates.${mode}.${column}`;
}

function speedParam(stock: MountTables, mode: MovingMode): NumberParam<MountTables> {
  return {
    kind: 'number',
    id: `saddle.${mode}Speed`,
    label: `${mode} speed`,
    help: `${mode}Speed: the top speed of the ${mode} mode. ${mode === 'Sprint' ? OURS : THE_GAMES}`,
    unit: 'cm/s',
    metric: { unit: 'm/s', perUnit: 1 / CENTIMETERS_PER_METER },
    min: 1,
    max: 10_000,
    decimals: 0,
    slider: () => linearScale(1, 2500),
    initial: tuningOf(stock).topSpeed[mode],
    read: (tables) => tuningOf(tables).topSpeed[mode],
    write(tables, value) {
      const speeds = { ...tuningOf(tables).topSpeed, [mode]: value };
      const { Walk, Run, Sprint } = speeds;
      if (Walk > Run || Run > Sprint) {
        throw new InputError(`The speeds must rise from walk to run to sprint, not be ${Walk}, ${Run} and ${Sprint}.`);
      }
      const saddles = withNumberCell(tables.saddles, tables.saddle, `${mode}Speed`, value);
      return saddles === tables.saddles ? tables : { ...tables, saddles };
    },
  };
}

function rateParam(stock: MountTables, mode: MovingMode, column: RateColumn): NumberParam<MountTables> {
  const { label, unit, sliderMax, help } = RATE_TEXTS[column];
  return {
    kind: 'number',
    id: rateParamId(mode, column),
    label,
    help: `${column}: ${help}, in the ${mode} mode. ${mode === 'Run' && column === 'AccelToRunning' ? THE_GAMES : OURS}`,
    unit,
    min: 0,
    max: 100_000,
    decimals: 0,
    slider: () => linearScale(0, sliderMax),
    initial: tuningOf(stock).rates[mode][column],
    read: (tables) => tuningOf(tables).rates[mode][column],
    write(tables, value) {
      const rates = withNumberCell(tables.rates, rateRowName(tables, mode), column, value);
      return rates === tables.rates ? tables : { ...tables, rates };
    },
  };
}

/** The cells of the saddle in use. A reset restores the value in `stock`. */
export function mountParams(stock: MountTables): NumberParam<MountTables>[] {
  return MOVING_MODES.flatMap((mode) => [
    speedParam(stock, mode),
    ...RATE_COLUMNS.map((column) => rateParam(stock, mode, column)),
  ]);
}
