// A small JASS evaluator with the game's limits. Integers are BigInts of 32 bits, and reals are floats of 32 bits.

/** The limits of the patches before 1.29, which are the tightest. An array's last place breaks saved games. */
const ARRAY_SIZE = 8191;
const MAX_LITERAL_LENGTH = 1023;
const MAX_OPERATIONS = 300_000;
/** We do not have the game's bytecode, so each statement, operator and operand is charged generously. */
const OPERATIONS_PER_STEP = 3;

const TOKEN = /\/\/.*|"[^"]*"|\d+\.\d*|\w+|[<>=!]=|\S/g;
const OPERATORS_BY_RANK = [['or'], ['and'], ['==', '!=', '<', '>', '<=', '>='], ['+', '-'], ['*', '/']];
const CONSTANTS = { true: true, false: false, null: null };
const OPERATIONS = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (Number(b) === 0 ? fail('division by zero') : a / b),
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
};

function fail(problem) {
  throw new Error(`JASS: ${problem}`);
}

function narrowed(value) {
  if (typeof value === 'bigint') return BigInt.asIntN(32, value);
  return typeof value === 'number' ? Math.fround(value) : value;
}

function operate(operator, a, b) {
  const isReal = typeof a === 'number' || typeof b === 'number';
  return narrowed(isReal ? OPERATIONS[operator](Number(a), Number(b)) : OPERATIONS[operator](a, b));
}

function asType(type, value) {
  if (type === 'real' && typeof value === 'bigint') return Math.fround(Number(value));
  const expected = { real: 'number', integer: 'bigint', string: 'string', boolean: 'boolean' }[type] ?? 'object';
  return typeof value === expected ? narrowed(value) : fail(`${String(value)} is no ${type}`);
}

/** The natives that need no map. */
const BUILT_IN = {
  R2I: (real) => BigInt(Math.trunc(real)),
  S2I: (text) => BigInt(parseInt(text, 10) || 0),
  SubString: (text, start, end) => text.slice(Number(start), Number(end)),
  InitHashtable: () => new Map(),
  SaveReal: (table, parent, child, value) => table.set(parent, (table.get(parent) ?? new Map()).set(child, value)),
  LoadReal: (table, parent, child) => table.get(parent)?.get(child) ?? 0,
  HaveSavedReal: (table, parent, child) => table.get(parent)?.has(child) ?? false,
  FlushChildHashtable: (table, parent) => table.delete(parent),
};

/** Loads a plain map script. `call` runs one of its functions in a thread of its own, as does a callback. */
export function loadJass(source, natives = {}) {
  const lines = source
    .split('\n')
    .map((line) => (line.match(TOKEN) ?? []).filter((token) => !token.startsWith('//')))
    .filter((line) => line.length > 0);
  const functions = new Map(Object.entries({ ...BUILT_IN, ...natives }));
  const globals = new Map();
  let tokens = [];
  let operations = 0;

  const nextLine = () => (tokens = tokens.length > 0 ? fail(`unexpected ${tokens[0]}`) : (lines.shift() ?? []));
  const accept = (token) => tokens[0] === token && Boolean(tokens.shift());
  const demand = (token) => accept(token) || fail(`expected ${token}, found ${tokens[0]}`);
  const functionNamed = (name) => functions.get(name) ?? fail(`${name} is not declared yet`);
  const variableNamed = (name, locals) => locals.get(name) ?? globals.get(name) ?? fail(`${name} is not declared`);

  const charged = (step) => (locals) => {
    operations += OPERATIONS_PER_STEP;
    return operations > MAX_OPERATIONS ? fail('too many operations in one thread') : step(locals);
  };

  function inThread(run) {
    const outerOperations = operations;
    operations = 0;
    const result = run();
    operations = outerOperations;
    return result;
  }

  function parseCall(name) {
    const callee = functionNamed(name);
    const args = [];
    while (!accept(')')) {
      if (args.length > 0) demand(',');
      args.push(parseExpression());
    }
    return (locals) => narrowed(callee(...args.map((arg) => arg(locals))));
  }

  /** A variable that is not an array keeps its value at place 0. */
  function parseIndex() {
    if (!accept('[')) return () => 0;
    const expression = parseExpression();
    demand(']');
    return (locals) => {
      const index = Number(asType('integer', expression(locals)));
      return index >= 0 && index < ARRAY_SIZE ? index : fail(`index ${index} is outside an array`);
    };
  }

  function parseOperand() {
    const token = tokens.shift();
    if (token === '(') {
      const inner = parseExpression();
      demand(')');
      return inner;
    }
    if (token === '-' || token === 'not') {
      const operand = charged(parseOperand());
      return (locals) => (token === '-' ? -operand(locals) : !operand(locals));
    }
    if (token === 'function') {
      const callback = functionNamed(tokens.shift());
      return () => () => inThread(callback);
    }
    if (token.startsWith('"'))
      return token.length - 2 > MAX_LITERAL_LENGTH ? fail('a string is too long') : () => token.slice(1, -1);
    if (/^\d/.test(token)) {
      const value = narrowed(token.includes('.') ? Number(token) : BigInt(token));
      return () => value;
    }
    if (token in CONSTANTS) return () => CONSTANTS[token];
    if (accept('(')) return parseCall(token);
    const index = parseIndex();
    return (locals) => {
      const value = variableNamed(token, locals).values[index(locals)];
      return value === undefined ? fail(`${token} is read before it is set`) : value;
    };
  }

  function parseExpression(rank = 0) {
    if (rank === OPERATORS_BY_RANK.length) return charged(parseOperand());
    let expression = parseExpression(rank + 1);
    while (OPERATORS_BY_RANK[rank].includes(tokens[0])) {
      const operator = tokens.shift();
      const left = expression;
      const right = parseExpression(rank + 1);
      expression = charged((locals) => {
        if (operator === 'and') return left(locals) && right(locals);
        if (operator === 'or') return left(locals) || right(locals);
        return operate(operator, left(locals), right(locals));
      });
    }
    return expression;
  }

  function parseDeclaration() {
    const type = tokens.shift();
    accept('array');
    const name = tokens.shift();
    const initial = accept('=') ? parseExpression() : undefined;
    return (scope) => void scope.set(name, { type, values: initial ? [asType(type, initial(scope))] : [] });
  }

  function parseIf() {
    const condition = parseExpression();
    demand('then');
    const then = parseBlock('elseif', 'else', 'endif');
    const otherwise = accept('elseif') ? parseIf() : parseElse();
    return (locals) => (asType('boolean', condition(locals)) ? then(locals) : otherwise(locals));
  }

  function parseElse() {
    const block = accept('else') ? parseBlock('endif') : () => undefined;
    demand('endif');
    return block;
  }

  /** A statement gives `{ value }` if the function is to return. */
  function parseStatement() {
    if (accept('local')) return parseDeclaration();
    if (accept('if')) return parseIf();
    if (accept('call')) {
      const call = parseOperand();
      return (locals) => void call(locals);
    }
    if (accept('return')) {
      const expression = tokens.length > 0 ? parseExpression() : undefined;
      return (locals) => ({ value: expression?.(locals) });
    }
    demand('set');
    const name = tokens.shift();
    const index = parseIndex();
    demand('=');
    const expression = parseExpression();
    return (locals) => {
      const { type, values } = variableNamed(name, locals);
      values[index(locals)] = asType(type, expression(locals));
    };
  }

  function parseBlock(...ends) {
    const statements = [];
    while (!ends.includes(nextLine()[0])) statements.push(charged(parseStatement()));
    return (locals) => {
      for (const statement of statements) {
        const returned = statement(locals);
        if (returned) return returned;
      }
      return undefined;
    };
  }

  function parseFunction() {
    accept('constant');
    demand('function');
    const name = tokens.shift();
    demand('takes');
    const parameters = [];
    if (!accept('nothing')) {
      do parameters.push(tokens.splice(0, 2));
      while (accept(','));
    }
    demand('returns');
    const resultType = tokens.shift();
    const body = parseBlock('endfunction');
    demand('endfunction');
    functions.set(name, (...args) => {
      const locals = parameters.map(([type, local], index) => [local, { type, values: [asType(type, args[index])] }]);
      const returned = body(new Map(locals));
      return resultType === 'nothing' ? undefined : asType(resultType, returned?.value);
    });
  }

  nextLine();
  if (accept('globals')) {
    while (nextLine()[0] !== 'endglobals') parseDeclaration()(globals);
    demand('endglobals');
    nextLine();
  }
  for (; tokens.length > 0; nextLine()) parseFunction();
  return { globals, call: (name, ...args) => inThread(() => functionNamed(name)(...args)) };
}
