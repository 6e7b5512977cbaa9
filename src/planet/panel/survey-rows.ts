// What sampling the whole planet shows: its relief, buried clouds, and a result that is not finite.
import type GUI from 'lil-gui';
import { dismissNotice, notify, type Store } from '../../store';
import { element, setText } from '../../ui/dom';
import { addRow } from '../../ui/panel';
import type { Planet, Survey } from '../core';
import { figure, isOnPlanet, planetOf, sentence, SURVEY_PLANET } from '../model';
import type { Readouts } from './readouts';

export const reliefInWords = ({ lowest, highest }: Survey): string =>
  `${figure(Math.round(lowest.meters))} to ${figure(Math.round(highest.meters))} m`;

function buriedInWords({ clouds }: Planet, { lowest }: Survey): string {
  const buried = clouds.flatMap(({ altitudeMeters }, index) =>
    altitudeMeters < lowest.meters ? `Cloud layer ${index + 1}, at ${figure(altitudeMeters)} m, is wholly buried.` : [],
  );
  return buried.length === 0
    ? ''
    : `${buried.join(' ')} The lowest ground is at about ${figure(Math.round(lowest.meters))} m.`;
}

export function addSurveyRows(panel: GUI, store: Store, readouts: Readouts): void {
  const relief = element('span', '', '…');
  addRow(panel, 'readout', element('span', '', 'Relief'), relief).title =
    'The lowest and the highest ground that a search of the whole planet found.';
  const trouble = Object.assign(addRow(panel, 'help trouble'), { hidden: true });
  let noticeId = 0;

  function showTrouble(text: string, deservesNotice: boolean): void {
    if (text === '') dismissNotice(store, noticeId);
    else if (trouble.hidden && deservesNotice) noticeId = notify(store, 'warning', text);
    setText(trouble, text);
    trouble.hidden = text === '';
  }
  readouts.add({
    job: SURVEY_PLANET,
    argumentsIn: (state) => (isOnPlanet(state) ? [planetOf(state)] : undefined),
    show(survey, [planet]) {
      setText(relief, reliefInWords(survey));
      showTrouble(buriedInWords(planet, survey), true);
    },
    showFault(message) {
      setText(relief, 'Not known');
      // The globe gives the notice.
      showTrouble(sentence(message), false);
    },
  });
}
