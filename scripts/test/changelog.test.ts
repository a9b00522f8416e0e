import { expect, test } from 'vitest'
import { addRelease } from '../changelog'

test('a release gathers its notes by topic, puts the upgrade steps last, and keeps earlier ones', () => {
  const earlier = addRelease('0.1.0', ['First.'])
  const notes = ['### Upgrading\n\n- A.\n\n### Files\n\n- B.', '### Files\n\n- C.', 'D.']
  expect(addRelease('0.2.0', notes, earlier).split('\n\n')).toEqual([
    '# Changelog',
    '## 0.2.0',
    ...['### Files', '- B.\n- C.', '### Other changes', 'D.', '### Upgrading', '- A.'],
    '## 0.1.0',
    ...['### Other changes', 'First.\n'],
  ])
})
