package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/skill"
)

func (q skillStore) wordingKey(signature string) []byte { return q.Hash("signature", signature) }

// AddWording makes a signature find a skill. The wording is empty where it must not be stored.
func (q skillStore) AddWording(ctx context.Context, host, skillID, signature, wording string) error {
	return q.exec(ctx, `INSERT INTO wordings (key, host, skill_id, wording, signature_version, created_at, terms, words)
		VALUES ($1, $2, $3, $4, $5, clock_timestamp(), `+rankingTerms("$6")+`, $7)
		ON CONFLICT (key, host) DO UPDATE SET wording = $4, terms = excluded.terms, words = $7 WHERE wordings.wording = '' OR $4 = ''`,
		q.wordingKey(signature), host, skillID, wording, skill.SignatureVersion, rankedWords(wording), q.wordsKey(signature, wording))
}

// Wordings lists a skill's stored wordings, oldest first.
func (q skillStore) Wordings(ctx context.Context, skillID string) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT wording FROM wordings WHERE skill_id = `+visibleSkill+` AND wording <> '' ORDER BY created_at`,
		skillID, hiddenHosts(ctx))
}

// RemoveWording stops a signature from finding a skill, and reports whether it did find it.
func (q skillStore) RemoveWording(ctx context.Context, skillID, signature string) (bool, error) {
	return q.changed(ctx, `DELETE FROM wordings WHERE skill_id = $1 AND key = $2`, skillID, q.wordingKey(signature))
}

// ClearWordings removes all of a skill's wordings, for new ones to be added in the same transaction.
func (q skillStore) ClearWordings(ctx context.Context, skillID string) error {
	return q.exec(ctx, `DELETE FROM wordings WHERE skill_id = $1`, skillID)
}

// HostsWithSignature lists up to limit hosts that have a skill for a signature.
func (q skillStore) HostsWithSignature(ctx context.Context, signature string, limit int) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT w.host FROM wordings w JOIN skills s ON s.id = w.skill_id
		WHERE w.key = $1 AND NOT s.deprecated AND w.host <> ALL($3) ORDER BY w.host LIMIT $2`, q.wordingKey(signature), limit, hiddenHosts(ctx))
}

// Rekey computes the keys of wordings that an older signature version stored. Where two now collide, the later finds nothing.
// It also indexes the words of those, and of any that a release stored without.
func (q skillStore) Rekey(ctx context.Context, signature func(wording string) string) error {
	type stale struct {
		Key           []byte
		Host, Wording string
	}
	// The old keys are scrambled first: one may be another wording's new key, and may now stand for another task.
	wordings, err := collect(ctx, q, pgx.RowToStructByPos[stale], `WITH stale AS (
			UPDATE wordings SET key = sha256(key), terms = NULL WHERE signature_version < $1 AND wording <> '' RETURNING key, host, wording, created_at
		) SELECT key, host, wording FROM stale ORDER BY created_at`, skill.SignatureVersion)
	if err != nil {
		return err
	}
	for _, w := range wordings {
		if err := q.exec(ctx, `UPDATE wordings SET signature_version = $4,
				key = CASE WHEN EXISTS (SELECT FROM wordings WHERE key = $3 AND host = $2) THEN key ELSE $3 END
			WHERE key = $1 AND host = $2`, w.Key, w.Host, q.wordingKey(signature(w.Wording)), skill.SignatureVersion); err != nil {
			return err
		}
	}
	return q.indexWordings(ctx, signature)
}
