// npm runs this when it installs the repository from git, and then keeps only dist/.
// pnpm runs it at every install in a clone, where it has nothing to do.
import { execSync } from 'node:child_process'
import { packageManager } from '../package.json'
import { releaseCommand } from './bundle'

const pnpm = (line: string) => execSync(`npx -y ${packageManager} ${line}`, { stdio: 'inherit' })

if (!process.env.npm_config_user_agent?.startsWith('pnpm')) {
  // npm cannot link the workspace. The root's tools, which it has installed, stay as they are.
  pnpm('install --frozen-lockfile --filter @vs/cli... --config.confirm-modules-purge=false')
  execSync('tsx scripts/compile.ts', { cwd: 'packages/kernels', stdio: 'inherit' })
  releaseCommand('dist')
}
