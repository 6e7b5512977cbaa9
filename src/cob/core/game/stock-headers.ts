// Scriptor came with a few headers, so many games never held them. These do the same jobs under the same names.
import { encodeText } from '../../../common/text';
import type { LazyFile } from '../../../common/zip-directory';
import { ENGINE_CONSTANTS } from '../bos/engine-constants';

const definitionsOf = (pattern: RegExp): string =>
  [...ENGINE_CONSTANTS].flatMap(([name, value]) => (pattern.test(name) ? `#define ${name} ${value}\n` : [])).join('');

const SMOKE = `#ifndef STOCK_SMOKE
#define STOCK_SMOKE
#include "exptype.h"
#include "sfxtype.h"
#ifndef SMOKEPIECE1
#define SMOKEPIECE1 SMOKEPIECE
#endif
#define STOCK_SMOKE_PIECES 1
#ifdef SMOKEPIECE2
#define STOCK_SMOKE_PIECES 2
#endif
#ifdef SMOKEPIECE3
#define STOCK_SMOKE_PIECES 3
#endif
#ifdef SMOKEPIECE4
#define STOCK_SMOKE_PIECES 4
#endif

// Below two thirds of its health the unit smokes: the lower it is, the blacker and the more often.
SmokeUnit()
{
	var percent, kind, which;
	while (get BUILD_PERCENT_LEFT) sleep 400;
	while (TRUE)
	{
		percent = get HEALTH;
		if (percent < 66)
		{
			kind = SFXTYPE_BLACKSMOKE;
			if (rand(1, 66) < percent) kind = SFXTYPE_WHITESMOKE;
			which = rand(1, STOCK_SMOKE_PIECES);
			if (which == 1) emit-sfx kind from SMOKEPIECE1;
#ifdef SMOKEPIECE2
			if (which == 2) emit-sfx kind from SMOKEPIECE2;
#endif
#ifdef SMOKEPIECE3
			if (which == 3) emit-sfx kind from SMOKEPIECE3;
#endif
#ifdef SMOKEPIECE4
			if (which == 4) emit-sfx kind from SMOKEPIECE4;
#endif
		}
		if (percent < 4) percent = 4;
		sleep 50 * percent;
	}
}
#endif
`;

const STATES = `// A script includes this twice: among its variables, and after it has defined ACTIVATECMD and DEACTIVATECMD.
#ifndef STOCK_STATES
#define STOCK_STATES
#define ACTIVE 0
#define INACTIVE 1
static-var statechg_DesiredState, statechg_StateChanging;
#else

InitState()
{
	statechg_DesiredState = INACTIVE;
	statechg_StateChanging = FALSE;
}

// One thread opens and closes the unit until it is as last asked. A request meanwhile only changes that goal.
RequestState(wanted)
{
	var reached;
	reached = statechg_DesiredState;
	statechg_DesiredState = wanted;
	if (statechg_StateChanging) return (0);
	statechg_StateChanging = TRUE;
	while (reached != statechg_DesiredState)
	{
		reached = statechg_DesiredState;
		if (reached == ACTIVE) { ACTIVATECMD; }
		else { DEACTIVATECMD; }
	}
	statechg_StateChanging = FALSE;
}
#endif
`;

/** A factory asks the units in its yard to leave, until the engine lets it open or close. */
const yardFunction = (name: string, isOpen: number): string => `
${name}()
{
	set YARD_OPEN to ${isOpen};
	while (get YARD_OPEN != ${isOpen})
	{
		set BUGGER_OFF to 1;
		sleep 1500;
		set YARD_OPEN to ${isOpen};
	}
	set BUGGER_OFF to 0;
}
`;

const HEADERS = {
  'exptype.h': definitionsOf(/^(?!SFXTYPE_|UNIT_SFX|LUA\d|(MIN|MAX|ABS|POW|SQRT|PRINT|HEADING)$)/),
  'sfxtype.h': definitionsOf(/^SFXTYPE_/),
  'smokeunit.h': SMOKE,
  'statechg.h': STATES,
  'yard.h': `#include "exptype.h"\n${yardFunction('OpenYard', 1)}${yardFunction('CloseYard', 0)}`,
};

/** Each says what it is, both to a reader and as a warning of the compiler. */
export const STOCK_HEADERS: readonly LazyFile[] = Object.entries(HEADERS).map(([path, text]) => {
  const bytes = encodeText(`#warning "The game lacks ${path}, so Sandtable's own stands in for it."\n${text}`);
  return { path, size: bytes.length, read: () => Promise.resolve(bytes) };
});
