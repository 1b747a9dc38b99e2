package db

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/pack"
)

// Import adds to a pack the fixes that it lacks, and returns their ids. Each fix gains its source unless it has that already.
// It takes two statements however many there are, since its transaction holds the locks of their hosts.
func (q correctionStore) Import(ctx context.Context, packID, origin string, all []pack.ImportedFix) ([]string, error) {
	var ids, hosts, types, fixes, words, sessions, workflows, nodes, people []string
	var identities [][]byte
	var enabled []bool
	for _, one := range all {
		f, s := one.Fix, one.Source
		encoded, err := json.Marshal(f)
		if err != nil {
			return nil, err
		}
		ids, hosts, types, fixes = append(ids, NewID()), append(hosts, f.Host), append(types, string(f.Type)), append(fixes, string(encoded))
		identities, words, enabled = append(identities, fixIdentity(f)), append(words, fixWords(f)), append(enabled, one.Enabled)
		sessions, workflows, nodes, people = append(sessions, s.SessionID), append(workflows, s.WorkflowID), append(nodes, s.NodeID), append(people, s.Person)
	}
	added, err := collect(ctx, q, pgx.RowTo[string], `INSERT INTO corrections (id, pack_id, host, type, fix, identity, words, enabled)
		SELECT id, $1, nullif(host, ''), type, fix::json, identity, words, enabled
		FROM unnest($2::text[], $3::text[], $4::text[], $5::text[], $6::bytea[], $7::text[], $8::boolean[]) AS f (id, host, type, fix, identity, words, enabled)
		ON CONFLICT (pack_id, identity) DO NOTHING RETURNING id`, packID, ids, hosts, types, fixes, identities, words, enabled)
	if err != nil {
		return nil, err
	}
	// Subqueries keep to the indexes, where a join would be planned from statistics that know nothing of the new rows.
	return added, q.exec(ctx, `WITH given AS MATERIALIZED (
			SELECT (SELECT id FROM corrections WHERE (pack_id, identity) = ($1, f.identity)) AS id, session_id, workflow_id, node_id, made_by
			FROM unnest($3::bytea[], $4::text[], $5::text[], $6::text[], $7::text[]) AS f (identity, session_id, workflow_id, node_id, made_by))
		INSERT INTO correction_sources (correction_id, origin, session_id, workflow_id, node_id, made_by)
		SELECT id, $2, session_id, workflow_id, node_id, made_by FROM given g WHERE id IS NOT NULL AND 0 = (SELECT count(*) FROM correction_sources s
			WHERE s.correction_id = g.id AND (s.session_id, s.workflow_id, s.node_id) = (g.session_id, g.workflow_id, g.node_id))`,
		packID, origin, identities, sessions, workflows, nodes, people)
}
