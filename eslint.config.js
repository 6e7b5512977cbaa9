import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const UNPORTABLE_MATHS = ['random', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'pow', 'exp', 'log', 'hypot'];
const HOST_GLOBALS = ['window', 'document', 'navigator', 'localStorage', 'performance', 'Date', 'process', 'Buffer'];
const TUPLE_DECLARATION = {
  selector:
    "VariableDeclarator[id.type='ArrayPattern']:matches([init.type='ArrayExpression'], [init.expression.type='ArrayExpression'])",
  message: 'Write one declaration a line.',
};

const TUPLE_ASSIGNMENT = {
  // A swap of two names or fields is the one form that reads better than separate lines.
  selector:
    "AssignmentExpression[left.type='ArrayPattern'][right.type='ArrayExpression']:matches([left.elements.length>2], :has(ArrayExpression.right > :not(Identifier, MemberExpression, TSNonNullExpression)))",
  message: 'Write one assignment a line.',
};
const MODULE_VARIABLE = {
  selector: ":matches(Program, Program > ExportNamedDeclaration) > VariableDeclaration[kind!='const']",
  message: 'State belongs in the store, or in what a factory returns.',
};
const SET_STATE = {
  selector: "MemberExpression[object.name!='view'][property.name='setState']",
  message: 'Only src/store sets state.',
};
const KEY_BINDING = {
  selector: "MemberExpression[object.name='keyboard'][property.name='bind']",
  message: 'Describe a command with keys, so that Ctrl+K and the key guide know of it.',
};
const IN_ALL_SOURCE = [TUPLE_DECLARATION, TUPLE_ASSIGNMENT, MODULE_VARIABLE];

export default defineConfig(
  { ignores: ['dist', 'test-results'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { rules: { 'no-restricted-syntax': ['error', TUPLE_DECLARATION] } },
  { ignores: ['src/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { project: 'tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      // A mechanic joins the state by merging an interface that only extends its own.
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'with-single-extends' }],
      // These are slow, and `erasableSyntaxOnly` allows no enums.
      '@typescript-eslint/no-unsafe-enum-assignment': 'off',
      '@typescript-eslint/no-unsafe-enum-comparison': 'off',
      'no-restricted-syntax': ['error', ...IN_ALL_SOURCE, SET_STATE, KEY_BINDING],
      // Grid and bytecode loops index typed arrays whose bounds were checked once, outside the loop.
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
  {
    files: ['src/*/{core,model}/**/*.ts', 'src/common/**/*.ts', 'src/store/**/*.ts'],
    rules: {
      'no-restricted-globals': ['error', ...HOST_GLOBALS],
      'no-restricted-properties': [
        'error',
        ...UNPORTABLE_MATHS.map((property) => ({
          object: 'Math',
          property,
          message: 'Its result differs between Node and browsers. Use common/portable-maths or common/random.',
        })),
      ],
    },
  },
  { files: ['src/store/**'], rules: { 'no-restricted-syntax': ['error', ...IN_ALL_SOURCE] } },
  { files: ['src/{ui,render}/**'], rules: { 'no-restricted-syntax': ['error', ...IN_ALL_SOURCE, SET_STATE] } },
);
