package library

import (
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// MaxMemoryOnly bounds the memory-only revisions that one process holds. The least recently used goes first.
const MaxMemoryOnly = 1000

// memory holds the scripts that have a sensitive literal. They are keyed by their essence, so one that a
// transaction left behind when it rolled back is never mistaken for the current one.
type memory struct {
	cache *lru.Cache[memoryKey, held]
}

type memoryKey struct{ id, essence string }

type held struct {
	// task is the wording's text as people may see it.
	host, task string
	wording    skill.Wording
	script     skill.Script
}

func (h held) shownWording() skill.Wording {
	return skill.Wording{Text: h.task, Slots: h.wording.Slots}
}

func newMemory() *memory {
	cache, _ := lru.New[memoryKey, held](MaxMemoryOnly) // fails only for a size below 1
	return &memory{cache}
}

func (m *memory) put(id string, essence []byte, h held) {
	m.cache.Add(memoryKey{id, string(essence)}, h)
}

func (m *memory) use(id string, essence []byte) (held, bool) {
	return m.cache.Get(memoryKey{id, string(essence)})
}

func (m *memory) peek(id string, essence []byte) (held, bool) {
	return m.cache.Peek(memoryKey{id, string(essence)})
}

// forget drops one skill of a host, or all of them if id is empty.
func (m *memory) forget(host, id string) {
	for _, key := range m.cache.Keys() {
		if h, ok := m.cache.Peek(key); ok && h.host == host && (id == "" || id == key.id) {
			m.cache.Remove(key)
		}
	}
}

// withoutPasswords hides what a script types into password-like fields, for showing it to people.
func withoutPasswords(script skill.Script) skill.Script {
	script.Steps = slices.Clone(script.Steps)
	for i, step := range script.Steps {
		if typesPassword(step) {
			script.Steps[i].Value = secret.Hidden
			hideInContracts(script.Steps, step.Value)
		}
	}
	return script
}

func hideInContracts(steps []skill.Step, password string) {
	if password == "" {
		return
	}
	for i := range steps {
		steps[i].Effect = steps[i].Effect.MapTerms(func(t skill.Term) skill.Term {
			t.Value, t.Chance = strings.ReplaceAll(t.Value, password, secret.Hidden), strings.ReplaceAll(t.Chance, password, secret.Hidden)
			return t
		})
	}
}

// maskedWording hides a password or a key that a task spells out, since lists show the task to everyone.
func maskedWording(wording string, script skill.Script) string {
	var masker secret.Masker
	for _, step := range script.Steps {
		if typesPassword(step) {
			masker.Add(step.Value, secret.Hidden)
		}
	}
	return secret.RedactCredentials(masker.Mask(wording))
}

func typesPassword(step skill.Step) bool {
	return step.TypesSecret() && !skill.HasSlot(step.Value) && len(skill.References(step.Value)) == 0
}
