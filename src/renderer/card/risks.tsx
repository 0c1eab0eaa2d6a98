import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Risk } from '../../core/risk/risk.ts';
import { reasonsOf } from '../../core/risk/risk.ts';

export function Risks({ risks }: { readonly risks: readonly Risk[] }): ReactNode {
  if (risks.length === 0) return null;
  return (
    <ul className="risks" aria-label="Risks">
      {reasonsOf(risks).map((reason) => (
        <li key={reason} className="row">
          <TriangleAlert size={13} />
          {reason}
        </li>
      ))}
    </ul>
  );
}
