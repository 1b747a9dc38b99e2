//go:build real

// Package gitea tries Rote on a site that was not written for it. Run it with `make test-real`.
package gitea

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// task is taught with its first values, and replayed with each of the others.
type task struct {
	wording string
	values  [][]string
	// lesson gives the start path and the steps for the first values.
	lesson func(v []string) (string, []skill.Step)
	// done asks Gitea's API whether the task has been done, exactly once, for these values.
	done func(t *testing.T, v []string) bool
}

type issue struct {
	Number             int
	Title, Body, State string
	Labels             []struct{ Name string }
}

var (
	repos    = []string{"ledger", "atlas", "atlas-docs", "Kiln_2", "north.star", "x9"}
	accounts = []string{"bakery", "mill", "mill-north", "orchard", "dairy_2", "apiary"}
	labels   = []string{"bug", "bug report", "wontfix", "good first task", "größe", "p1"}
	titles   = []string{"Printer jams", "Add a dark theme", "Größe & Maße <fehlen>", "日本語のタイトル", "Error 500 on save", "Cannot log in"}
	texts    = []string{"It happens daily", "Same here, since 2.4", "Nicht reproduzierbar 🙂", "The export failed twice", "a < b && c > d", "Done"}
	paths    = []string{"notes.txt", "todo.md", "main.go", "Ünïcode name.txt", "data-2.json", "LICENSE"}
	numbers  = slices.Repeat([]string{"1"}, 6)
)

// zip makes the values of each run from one list for each slot.
func zip(lists ...[]string) [][]string {
	values := make([][]string, len(lists[0]))
	for i := range values {
		for _, list := range lists {
			values[i] = append(values[i], list[i])
		}
	}
	return values
}

func tasks(g server) []task {
	repo := func(name string) string { return "/repos/" + owner + "/" + name }
	openIssue := func(title string) skill.Step { return ClickNamed("link", title) }
	return []task{
		{`Sign in as "…"`, zip(accounts), signIn, func(t *testing.T, v []string) bool {
			return get[struct {
				LastLogin time.Time `json:"last_login"`
			}](t, g, "/users/"+v[0]).LastLogin.Year() > 2000
		}},
		{`Create the repository "…" described as "…"`, zip(repos, texts), func(v []string) (string, []skill.Step) {
			return "/", Steps(Click(".navbar-right .dropdown:has(.octicon-plus)"), Click(".navbar-right a[href='/repo/create']"),
				Fill("#repo_name", v[0]), Fill("#description", v[1]), Check("[name=auto_init]"), ClickNamed("button", "Create Repository"))
		}, func(t *testing.T, v []string) bool {
			made := get[struct {
				Name, Description string
				Empty             bool
			}](t, g, repo(v[0]))
			return made.Name == v[0] && made.Description == v[1] && !made.Empty
		}},
		{`In "…" open an issue "…" saying "…"`, zip(repos, titles, texts), func(v []string) (string, []skill.Step) {
			return "/" + owner + "/" + v[0] + "/issues", Steps(ClickNamed("link", "New Issue"),
				Fill("#issue_title", v[1]), Fill("textarea[name=content]", v[2]), ClickNamed("button", "Create Issue"))
		}, func(t *testing.T, v []string) bool {
			all := get[[]issue](t, g, repo(v[0])+"/issues")
			return len(all) == 1 && all[0].Title == v[1] && all[0].Body == v[2]
		}},
		{`In "…" comment on "…" with "…"`, zip(repos, titles, append(slices.Clone(texts[1:]), texts[0])), func(v []string) (string, []skill.Step) {
			return "/" + owner + "/" + v[0] + "/issues", Steps(openIssue(v[1]), Fill("#comment-form textarea[name=content]", v[2]), Click("#comment-button"))
		}, func(t *testing.T, v []string) bool {
			all := get[[]struct{ Body string }](t, g, repo(v[0])+"/issues/1/comments")
			return len(all) == 1 && all[0].Body == v[2]
		}},
		{`In "…" label issue "…" as "…"`, zip(repos, numbers, labels), func(v []string) (string, []skill.Step) {
			const picker = ".issue-sidebar-combo[data-update-url*='/labels'] "
			return "/" + owner + "/" + v[0] + "/issues/" + v[1], Steps(Click(picker+".dropdown > a"),
				Click(picker+".menu a.item[data-value='1']"), Click(picker+".dropdown > a"))
		}, func(t *testing.T, v []string) bool {
			got := get[issue](t, g, repo(v[0])+"/issues/"+v[1]).Labels
			return len(got) == 1 && got[0].Name == v[2]
		}},
		{`In "…" close the issue "…"`, zip(repos, titles), func(v []string) (string, []skill.Step) {
			return "/" + owner + "/" + v[0] + "/issues", Steps(openIssue(v[1]), Click("#status-button"))
		}, func(t *testing.T, v []string) bool { return get[issue](t, g, repo(v[0])+"/issues/1").State == "closed" }},
		{`In "…" add the file "…" containing "…"`, zip(repos, paths, texts), func(v []string) (string, []skill.Step) {
			return "/" + owner + "/" + v[0], Steps(Click(".repo-add-file, .repo-button-row button.dropdown"), Click("a[href*='/_new/']"),
				Fill("#file-name", v[1]), Fill(".monaco-editor :is(textarea.inputarea, .native-edit-context)", v[2]), Click("#commit-button"))
		}, func(t *testing.T, v []string) bool {
			file := get[struct{ Content string }](t, g, repo(v[0])+"/contents/"+url.PathEscape(v[1]))
			return strings.TrimSpace(string(Must(base64.StdEncoding.DecodeString(file.Content)))) == v[2]
		}},
		{`Delete the repository "…"`, zip(repos), func(v []string) (string, []skill.Step) {
			return "/" + owner + "?tab=repositories", Steps(ClickNamed("link", v[0]), Click("a[href$='/"+v[0]+"/settings']"), ClickNamed("button", "Delete This Repository"),
				Fill("#repo_name_to_delete", v[0]), Click("#delete-repo-modal button.red"))
		}, func(t *testing.T, v []string) bool {
			// The repositories go in order, so exactly those after this one must be left.
			left := get[[]struct{ Name string }](t, g, "/user/repos")
			_, exists := api[struct{}](t, g, http.MethodGet, repo(v[0]), "")
			return !exists && len(left) == len(repos)-1-slices.Index(repos, v[0])
		}},
	}
}

func signIn(v []string) (string, []skill.Step) {
	return "/", Steps(ClickNamed("link", "Sign In"), Fill("#user_name", v[0]), Fill("#password", "{{secret:password}}"), ClickNamed("button", "Sign In"))
}

func TestEightTasksWithFiveOtherValuesEach(t *testing.T) {
	g, rote := startGitea(t), Start(t)
	for _, account := range accounts {
		api[struct{}](t, g, http.MethodPost, "/admin/users",
			fmt.Sprintf(`{"username": %q, "email": "%s@example.org", "password": %q, "must_change_password": false}`, account, account, password))
	}
	Call[struct{}](t, rote.Client, http.MethodPut, "/hosts/"+g.host+"/secrets/password", map[string]string{"value": password})
	right, replays := 0, 0
	for i, task := range tasks(g) {
		start, steps := task.lesson(task.values[0])
		lesson := run.Request{Task: skill.Phrase(task.wording, task.values[0]), URL: g.url + start, Steps: steps}
		if i > 0 {
			lesson.SignIn = owner
		}
		taught := rote.Succeed(t, lesson)
		if !task.done(t, task.values[0]) {
			t.Fatalf("teaching did not do %s\n%s", lesson.Task, rote.Story(t, taught))
		}
		t.Logf("taught %s\n%s", lesson.Task, rote.Story(t, taught))
		for _, values := range task.values[1:] {
			if task.done(t, values) {
				t.Fatalf("%s is done before it has run", skill.Phrase(task.wording, values))
			}
			got := rote.Run(t, run.Request{Task: skill.Phrase(task.wording, values), Host: g.host})
			done := task.done(t, values)
			if replays++; got.Status == run.Succeeded && got.Via == run.ViaReplay && done {
				right++
				t.Logf("%4d ms  %s", got.DurationMS, got.Task)
			} else {
				t.Errorf("%s: %s, and Gitea says done is %t\n%s", got.Task, got.Status, done, rote.Story(t, got))
			}
		}
		switch i {
		case 0:
			rote.Succeed(t, run.Request{Task: skill.Phrase(task.wording, []string{owner}), Host: g.host, SaveSignIn: owner})
		case 1:
			for _, name := range repos {
				for _, label := range labels {
					api[struct{}](t, g, http.MethodPost, "/repos/"+owner+"/"+name+"/labels", fmt.Sprintf(`{"name": %q, "color": "#3366aa"}`, label))
				}
			}
		}
	}
	t.Logf("%d of %d replays are right", right, replays)
}
