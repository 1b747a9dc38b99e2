package erasure

import (
	"rote/db"
)

// Traces is what an erasure would erase, or has erased.
type Traces struct {
	Matches []Match `json:"matches"`
	// Staying is what holds the value afterwards: what was kept, and what erasure never changes.
	Staying []Match `json:"staying"`

	Runs int `json:"runs"`
	// Files are those runs' screenshots and downloads.
	Files         int `json:"files"`
	BatchRows     int `json:"batch_rows"`
	Conversations int `json:"conversations"`
	Chats         int `json:"chats"`
	Documents     int `json:"documents"`
	SignIns       int `json:"sign_ins"`
	// AssistantTexts are the logs and project files in which it is masked.
	AssistantTexts int `json:"assistant_texts"`
	Corrections    int `json:"corrections"`
	// Mentions are the matches that have no count of their own.
	Mentions int `json:"mentions"`
	// Skills are those whose steps or task need the value, and which go with it. Revisions only lose it.
	Skills    []SkillTrace `json:"skills"`
	Revisions int          `json:"revisions"`
	// OtherScreenshots are those that Request.Screenshots is about.
	OtherScreenshots int `json:"other_screenshots"`
}

// SkillTrace is a skill that an erasure deletes.
type SkillTrace struct {
	ID   string `json:"id"`
	Host string `json:"host"`
	Task string `json:"task"`
}

func (t *Traces) add(matches []Match, around db.RunsAround) {
	counts := map[db.Holder]*int{
		db.HolderRun: &t.Runs, db.HolderBatchRow: &t.BatchRows, db.HolderConversation: &t.Conversations, db.HolderChat: &t.Chats,
		db.HolderDocument: &t.Documents, db.HolderSignIn: &t.SignIns, db.HolderAssistantLog: &t.AssistantTexts,
		db.HolderAssistantFile: &t.AssistantTexts, db.HolderCorrection: &t.Corrections, db.HolderRevision: &t.Revisions,
	}
	for _, m := range matches {
		switch {
		case counts[m.Kind] != nil:
			*counts[m.Kind]++
		case m.Kind == db.HolderSkill:
			t.Skills = append(t.Skills, SkillTrace{ID: m.key, Host: m.Host, Task: m.Note})
		default:
			t.Mentions++
		}
	}
	t.Matches = append(t.Matches, matches...)
	t.Files += around.Files
	t.OtherScreenshots += around.Screenshots
}
