// What the mechanics add to an exported web page.
import { viewer as atmosphere } from '../../atmosphere/viewer';
import { shown as cob } from '../../cob/shown';
import { viewer as flight } from '../../flight/viewer';
import { viewer as mounts } from '../../mounts/viewer';
import { shown as placement } from '../../placement/shown';
import { shown as planet } from '../../planet/shown';
import { shown as springMap } from '../../spring-map/shown';
import { shown as terrain } from '../../terrain/shown';
import type { ViewerPage } from '../../ui/viewer';
import { viewer as views } from '../../views/viewer';

// prettier-ignore
export const VIEWER_PAGES: readonly ViewerPage[] = [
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
