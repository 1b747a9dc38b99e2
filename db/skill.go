package db

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/skill"
)

// Skill is a skill with the columns that only the library needs.
type Skill struct {
	skill.Skill
	// Essence and Shape are keyed hashes of the current steps; see skill.Essences and skill.Shapes.
	Essence, Shape []byte
	// LifetimeReplays counts the good replays of all revisions.
	LifetimeReplays int
	// Learning is what the run took that last learned the task from the start.
	Learning skill.Effort
	standing int64
	// blanks is the Slots of its task's wording.
	blanks []int
}

// Wording returns the skill's task with the slots that its blanks stand for.
func (s Skill) Wording() skill.Wording { return skill.Wording{Text: s.Task, Slots: s.blanks} }

// SetWording makes a wording the skill's task.
func (s *Skill) SetWording(w skill.Wording) { s.Task, s.blanks = w.Text, w.Slots }

const selectSkills = `SELECT s.id, s.host, s.task, coalesce(s.title, s.task), s.state, s.why, s.rev, s.replays, s.fails, s.streak, s.excused, s.confirmations,
	s.lifetime_replays, s.deprecated, s.approve_writes, s.obstacle, s.sensitive, s.owner, s.essence, s.shape,
	s.learning_ms, s.learning_calls, s.learning_tokens, s.learning_cost, s.standing, s.created_at, s.updated_at,
	ARRAY(SELECT foundation_id FROM foundations WHERE skill_id = s.id ORDER BY 1) FROM skills s`

func scanSkill(row pgx.CollectableRow) (s Skill, err error) {
	err = row.Scan(&s.ID, &s.Host, &s.Task, &s.Title, &s.State, &s.Why, &s.Rev, &s.Replays, &s.Fails, &s.Streak, &s.Excused, &s.Confirmations,
		&s.LifetimeReplays, &s.Deprecated, &s.ApproveWrites, &s.Obstacle, &s.Sensitive, &s.Owner, &s.Essence, &s.Shape,
		&s.Learning.DurationMS, &s.Learning.ModelCalls, &s.Learning.Tokens, &s.Learning.Cost, &s.standing, &s.CreatedAt, &s.UpdatedAt, &s.BuildsOn)
	s.Persisted = s.Owner == 0
	s.SetWording(skill.StoredWording(s.Task))
	return s, err
}

// Get returns one skill.
func (q skillStore) Get(ctx context.Context, id string) (Skill, error) {
	return one(ctx, q, "skill", scanSkill, selectSkills+` WHERE s.id = $1 AND s.host <> ALL($2)`, id, hiddenHosts(ctx))
}

// BySignature finds a host's skill, deprecated or not, by one indexed look-up.
func (q skillStore) BySignature(ctx context.Context, host, signature string) (Skill, error) {
	return one(ctx, q, "skill", scanSkill, selectSkills+` WHERE s.id = (SELECT skill_id FROM wordings WHERE key = $1 AND host = $2) AND s.host <> ALL($3)`,
		q.wordingKey(signature), host, hiddenHosts(ctx))
}

// Save stores a new or changed skill. Call it with the host locked.
func (q skillStore) Save(ctx context.Context, s *Skill) error {
	stored, title := s.Wording().Stored(), cmp.Or(s.Title, s.Task)
	if s.Persisted = s.Owner == 0; !s.Persisted {
		stored, title = "", ""
	}
	return q.conn.QueryRow(ctx, `INSERT INTO skills (id, host, task, state, why, rev, replays, fails, streak, excused, confirmations,
			lifetime_replays, deprecated, obstacle, sensitive, owner, essence, shape, learning_ms, learning_calls, learning_tokens, learning_cost,
			approve_writes, title)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24)
		ON CONFLICT (id) DO UPDATE SET task = $3, state = $4, why = $5, rev = $6, replays = $7, fails = $8, streak = $9, excused = $10,
			confirmations = $11, lifetime_replays = $12, deprecated = $13, obstacle = $14, sensitive = $15, owner = $16, essence = $17, shape = $18,
			learning_ms = $19, learning_calls = $20, learning_tokens = $21, learning_cost = $22, approve_writes = $23, title = $24, updated_at = now()
		RETURNING created_at, updated_at`,
		s.ID, s.Host, stored, s.State, s.Why, s.Rev, s.Replays, s.Fails, s.Streak, s.Excused, s.Confirmations,
		s.LifetimeReplays, s.Deprecated, s.Obstacle, s.Sensitive, s.Owner, s.Essence, s.Shape,
		s.Learning.DurationMS, s.Learning.ModelCalls, s.Learning.Tokens, s.Learning.Cost, s.ApproveWrites, title).Scan(&s.CreatedAt, &s.UpdatedAt)
}

// WithoutInputs locks and returns the skills of a release that stored no inputs. SetTitle takes one off the list.
func (q skillStore) WithoutInputs(ctx context.Context) ([]Skill, error) {
	return collect(ctx, q, scanSkill, selectSkills+` WHERE s.title IS NULL ORDER BY s.id FOR UPDATE OF s`)
}

// SetTitle changes nothing else of a skill, not even its time.
func (q skillStore) SetTitle(ctx context.Context, id, title string) error {
	return q.exec(ctx, `UPDATE skills SET title = $2 WHERE id = $1`, id, title)
}

// Troubled lists the most recently changed skills that are quarantined, cannot replay, keep failing or keep being relearned.
func (q skillStore) Troubled(ctx context.Context, limit int) ([]Skill, error) {
	// The condition repeats that of the skills_concerns index.
	return collect(ctx, q, scanSkill, selectSkills+` WHERE NOT deprecated
		AND (state = 'quarantine' OR excused >= 3 OR obstacle <> '' OR rev >= 3 AND lifetime_replays < rev - 1)
		AND host <> ALL($2) ORDER BY updated_at DESC LIMIT $1`, limit, hiddenHosts(ctx))
}
