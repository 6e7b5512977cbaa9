// What the mechanics add to the page.
import { page as atmosphere } from '../atmosphere/page';
import { page as cob } from '../cob/page';
import { page as flight } from '../flight/page';
import { page as mounts } from '../mounts/page';
import { page as placement } from '../placement/page';
import { page as planet } from '../planet/page';
import { page as springMap } from '../spring-map/page';
import { page as terrain } from '../terrain/page';
import type { Page } from '../ui/page';
import { page as views } from '../views/page';

// prettier-ignore
export const PAGES: readonly Page[] = [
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
