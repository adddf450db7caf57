import { join } from 'node:path';
import { expect, test } from 'vitest';
import { behindShim } from '../../src/dispatch/process/find-program.ts';
import { scratch, writeFiles } from '../support/sandbox.ts';

const folder = join(scratch(), 'node_modules/.bin');
const behind = (script) => behindShim(join(writeFiles(folder, { 'tool.CMD': script }), 'tool.CMD'));

test.each([
  ['npm', String.raw`IF EXIST "%dp0%\node.exe" (SET "_prog=%dp0%\node.exe") & "%_prog%"  "%dp0%\..\a b\cli.js" %*`],
  [
    'pnpm',
    String.raw`@IF EXIST "%~dp0\node.exe" ("%~dp0\node.exe" "%~dp0\..\a b\cli.js" %*) ELSE (node "%~dp0\..\a b\cli.js" %*)`,
  ],
  ['npm itself', String.raw`SET "NODE_EXE=%~dp0\node.exe" & SET "CLI=%~dp0\..\a b\cli.js" & "%NODE_EXE%" "%CLI%" %*`],
])("%s's shim for a script is started with Node", (_, script) => {
  expect(behind(script)).toEqual([process.execPath, join(folder, '../a b/cli.js')]);
});

test('a shim for a program is that program', () => {
  expect(behind(String.raw`"%dp0%\..\tool\tool.exe"   %*`)).toEqual([join(folder, '../tool/tool.exe')]);
});

test.each(['@echo off\r\necho %*', String.raw`"%dp0%\python.exe" "%dp0%\..\tool\main.py" %*`])(
  '%j is no such shim',
  (script) => {
    expect(behind(script)).toBeUndefined();
  },
);
