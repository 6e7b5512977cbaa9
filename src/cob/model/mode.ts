import { Braces } from 'lucide';
import type { Mode, UiState } from '../../store';
import { frameUnit, sphereOfUnit } from './camera';

export const SCRIPT_MODE: Mode = {
  id: 'script',
  label: 'Script',
  help: "Edit a unit's script and watch it move",
  keywords: 'animation code bos cob',
  icon: Braces,
  order: 3,
  kind: 'closeUp',
  invitation: "Drop a unit's script, model and textures anywhere, or a game's folder or zip.",
  frame: frameUnit,
  keepsInSight: sphereOfUnit,
};

export function isScriptMode({ mode }: UiState): boolean {
  return mode === SCRIPT_MODE.id;
}
