// npm runs this when it installs the repository from git, and then keeps only dist/.
// pnpm runs it at every install in a clone, where it has nothing to do.
import { execSync } from 'node:child_process'
import { bundleCommand } from './bundle'

if (!process.env.npm_config_user_agent?.startsWith('pnpm')) {
  execSync('tsx scripts/compile.ts', { cwd: 'packages/kernels', stdio: 'inherit' })
  bundleCommand('dist')
}
