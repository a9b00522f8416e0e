import { InputError, isInputError, isPluginError } from '@vs/core'
import { Command, CommanderError } from 'commander'
import { version } from '../package.json'
import * as bounds from './commands/bounds'
import * as cluster from './commands/cluster'
import * as lasso from './commands/lasso'
import * as predict from './commands/predict'
import * as select from './commands/select'
import * as simulate from './commands/simulate'
import * as slope from './commands/slope'
import * as validate from './commands/validate'
import * as worker from './commands/worker'
import { BAD_INPUT, printError, safeMessage } from './print'

const COMMANDS = [cluster, select, lasso, predict, validate, slope, bounds, simulate, worker]

/** Commander takes the next word as a flag's value, even in `--out --json`. */
function refuseFlagsAsValues(command: Command): void {
  const flags = new Set(['-h', '--help', ...command.options.map(({ long }) => long)])
  for (const option of command.options.filter(({ required }) => required)) {
    command.on(`option:${option.name()}`, (value: string) => {
      if (!flags.has(value.split('=')[0])) return
      throw new InputError(`${option.long} needs a value, but is followed by ${value}.`)
    })
  }
}

function createProgram(): Command {
  const program = new Command('vs')
    .description(
      'Find which variables matter, and which hidden groups follow different regressions.',
    )
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (message, write) => write(safeMessage(message)) })
  for (const command of COMMANDS) command.register(program)
  program.commands.forEach(refuseFlagsAsValues)
  return program
}

/** A reader that has seen enough, such as `head`, closes the pipe. That is no failure. */
function stopAtClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') process.exit()
  printError(`Cannot write the output: ${error.message}`)
  process.exit(BAD_INPUT)
}

/** Sets the exit status and lets Node end by itself: `process.exit` would cut a long output short. */
export async function main(args: readonly string[]): Promise<void> {
  process.stdout.on('error', stopAtClosedPipe)
  try {
    await createProgram().parseAsync(args, { from: 'user' })
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT
    } else if (isInputError(error) || isPluginError(error)) {
      printError(error.message)
      process.exitCode = BAD_INPUT
    } else throw error
  }
}
