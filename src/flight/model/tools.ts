import { Bandage, ScanSearch } from 'lucide';
import { FLIGHT_PURPOSES } from '../../common/purpose';
import type { Tool, UiState } from '../../store';
import { SCULPT_MODE_ID } from '../../terrain/model';

export const EXPLAIN_TOOL: Tool = {
  mode: SCULPT_MODE_ID,
  id: 'inspect',
  label: 'Inspect',
  keywords: 'explain fly height node debug',
  help: 'Click a fly node to see why it has its height.',
  icon: ScanSearch,
  key: 'I',
  purposes: FLIGHT_PURPOSES,
};

export function isExplainToolInHand({ mode, tool }: UiState): boolean {
  return mode === EXPLAIN_TOOL.mode && tool === EXPLAIN_TOOL.id;
}

export const LURCH_TOOL: Tool = {
  mode: SCULPT_MODE_ID,
  id: 'lurches',
  label: 'Mend lurches',
  keywords: 'fly height flyer jerk bump steep fix area',
  help: 'Drag over an area where flyers lurch, to see the smallest change that mends it.',
  icon: Bandage,
  purposes: ['warcraft'],
};

export function isLurchToolInHand({ mode, tool }: UiState): boolean {
  return mode === LURCH_TOOL.mode && tool === LURCH_TOOL.id;
}
