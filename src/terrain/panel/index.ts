import { ArrowDownToLine, ArrowUpFromLine, Equal, Waves } from 'lucide';
import { formatDecimal } from '../../common/text';
import { setParam, type Store } from '../../store';
import { addReadout, addRow, bindParams, createPanel } from '../../ui/panel';
import { toggleButton } from '../../ui/toggle-button';
import { BRUSH_PARAMS, BRUSH_TOOL, BRUSHES } from '../core';

const ICONS = { raise: ArrowUpFromLine, lower: ArrowDownToLine, smooth: Waves, flatten: Equal };

export function addTerrainPanel(store: Store): void {
  const panel = createPanel(store, 'Terrain', 'sculpt');
  const buttons = BRUSHES.map((brush, index) => {
    const label = BRUSH_TOOL.choices[brush]!;
    function run(): void {
      setParam(store, BRUSH_TOOL.id, brush);
      setParam(store, 'mode', 'sculpt');
    }
    const spec = { label, help: `${label} (${index + 1})`, icon: ICONS[brush], run };
    return toggleButton(
      store,
      ({ ui }) => (ui.mode === 'sculpt' && ui.heldBrush ? ui.heldBrush : ui.brush.tool) === brush,
      spec,
    );
  });
  addRow(panel, 'tools', ...buttons);
  bindParams(
    panel,
    store,
    BRUSH_PARAMS.filter((param) => param !== BRUSH_TOOL).map(({ id }) => id),
  );
  addReadout(
    panel,
    store,
    'Grid',
    ({ level: { terrain } }) => `${terrain.columns} × ${terrain.rows}, ${formatDecimal(terrain.cellMeters, 3)} m cells`,
  );
}
