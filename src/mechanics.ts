// The mechanics, for the page, its workers and the command line. Their sections are saved in this order.
import { mechanic as atmosphere } from './atmosphere/model';
import { mechanic as cob } from './cob/model';
import { mechanic as flight } from './flight/model';
import { mechanic as mounts } from './mounts/model';
import { mechanic as placement } from './placement/model';
import { mechanic as planet } from './planet/model';
import { mechanic as springMap } from './spring-map/model';
import type { Mechanic } from './store';
import { mechanic as terrain } from './terrain/model';
import { mechanic as views } from './views/model';

// prettier-ignore
export const MECHANICS: readonly Mechanic[] = [
  terrain,
  placement,
  flight,
  cob,
  atmosphere,
  mounts,
  planet,
  views,
  springMap,
];
