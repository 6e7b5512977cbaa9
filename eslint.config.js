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

export default defineConfig(
  { ignores: ['dist', 'test-results'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { rules: { 'no-restricted-syntax': ['error', TUPLE_DECLARATION] } },
  { ignores: ['src/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      // Grid and bytecode loops index typed arrays whose bounds were checked once, outside the loop.
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
  {
    files: ['src/*/core/**/*.ts', 'src/common/**/*.ts', 'src/store/**/*.ts'],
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
  {
    files: ['src/**/*.ts'],
    ignores: ['src/store/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        TUPLE_DECLARATION,
        {
          selector: "MemberExpression[object.name!='view'][property.name='setState']",
          message: 'Only src/store sets state.',
        },
      ],
    },
  },
);
