//go:build real

// Package jupyterlab tries Rote on a large single-page application. Run it with `make test-real`.
package jupyterlab

import (
	"maps"
	"net/http"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

const (
	// start opens no tabs of an earlier run.
	start = "/lab?reset"
	// stepTimeoutMS allows for an application that takes seconds to start in each run.
	stepTimeoutMS = 30_000
	uploaded      = "day,litres\n"
)

var archive = files{
	"hives.md": "Nine hives", "hives.md.old": "Seven hives", "Größe & Maße.md": "40 by 60", "yield.md": "31 kilos", "frames.md": "Ten frames",
	"swarm.md": "Seen in May", "wax.md": "Two blocks", "queens.md": "All marked",
	"north/log.txt": "Calm", "north field/log.txt": "Windy", "Côte sud/log.txt": "Dry", "orchard/log.txt": "In bloom",
}

// task is taught with its first values, and replayed with each of the others.
type task struct {
	name, wording string
	values        [][]string
	// impossible are values for which a replay must stop, and change nothing.
	impossible []string
	// steps are the lesson, for the first values.
	steps []skill.Step
	// change does the task to a copy of the files. Afterwards the disk must hold exactly these.
	change func(f files, v []string)
	// result returns what a run has brought back, and what it should have.
	result func(got run.Run, f files, v []string) (is, want string)
}

func listed(name string) *skill.Target {
	return CSS(`.jp-DirListing-item[title^="Name: ` + name + `\a"] .jp-DirListing-itemText`)
}

func open(name string) skill.Step {
	return skill.Step{Action: skill.Click, Target: listed(name), Count: 2}
}

func menuOf(name string) skill.Step {
	return skill.Step{Action: skill.Click, Target: listed(name), Button: "right"}
}

func command(id string) skill.Step { return Click(`.lm-Menu-item[data-command="` + id + `"]`) }

var tasks = []task{{
	name: "read", wording: `Read the log of "…"`,
	values: [][]string{{"orchard"}, {"north"}, {"north field"}, {"Côte sud"}}, impossible: []string{"field"},
	steps: Steps(open("orchard"), open("log.txt"), Read(".cm-content", "log")),
	result: func(got run.Run, f files, v []string) (string, string) {
		return got.Outputs["log"].Text, f[v[0]+"/log.txt"]
	},
}, {
	name: "download", wording: `Download "…"`,
	values: [][]string{{"yield.md"}, {"hives.md"}, {"Größe & Maße.md"}, {"wax.md"}}, impossible: []string{"honey.md"},
	steps: Steps(menuOf("yield.md"), command("filebrowser:download")),
	result: func(got run.Run, _ files, v []string) (string, string) {
		var names []string
		for _, file := range got.FilesOf(run.Download) {
			names = append(names, file.Name)
		}
		return strings.Join(names, ", "), v[0]
	},
}, {
	name: "rewrite", wording: `Make "…" say "…"`,
	values:     [][]string{{"yield.md", "35 kilos"}, {"hives.md", "Eleven (two new)"}, {"Größe & Maße.md", "Höhe < 30"}, {"wax.md", "None left"}},
	impossible: []string{"honey.md", "Sold out"},
	steps:      Steps(open("yield.md"), Fill(".cm-content", "35 kilos"), ClickNamed("menuitem", "File"), command("docmanager:save")),
	change:     func(f files, v []string) { f[v[0]] = v[1] },
}, {
	name: "duplicate", wording: `Duplicate "…"`,
	values: [][]string{{"frames.md"}, {"hives.md"}, {"Größe & Maße.md"}, {"queens.md"}}, impossible: []string{"frames"},
	steps:  Steps(menuOf("frames.md"), command("filebrowser:duplicate")),
	change: func(f files, v []string) { f[strings.TrimSuffix(v[0], ".md")+"-Copy1.md"] = f[v[0]] },
}, {
	name: "upload", wording: `Put "…" into the folder "…"`,
	values:     [][]string{{"rain.csv", "orchard"}, {"feed.csv", "north"}, {"été.csv", "Côte sud"}, {"rain.csv", "north field"}},
	impossible: []string{"rain.csv", "south"},
	steps:      Steps(open("orchard"), skill.Step{Action: skill.Upload, Target: CSS("[data-jp-item-name=uploader] jp-button"), File: "rain.csv"}),
	change:     func(f files, v []string) { f[v[1]+"/"+v[0]] = uploaded },
}, {
	name: "move", wording: `Move "…" to the folder "…"`,
	values:     [][]string{{"swarm.md", "orchard"}, {"hives.md", "north"}, {"Größe & Maße.md", "north field"}, {"queens.md", "Côte sud"}},
	impossible: []string{"hives.md", "orchard"},
	steps:      Steps(skill.Step{Action: skill.Drag, Target: listed("swarm.md"), To: listed("orchard")}),
	change: func(f files, v []string) {
		f[v[1]+"/"+v[0]] = f[v[0]]
		delete(f, v[0])
	},
}}

func TestSixTasksWithThreeOtherValuesEach(t *testing.T) {
	lab, rote := startJupyterLab(t, archive), Start(t)
	Call[struct{}](t, rote.Client, http.MethodPut, "/hosts/"+lab.host+"/secrets/password", map[string]string{"value": password})
	rote.Succeed(t, run.Request{
		Task: "Sign in", URL: lab.url + "/login", SaveSignIn: "keeper", StepTimeoutMS: stepTimeoutMS,
		Steps: Steps(Fill("#password_input", "{{secret:password}}"), Click("#login_submit")),
	})
	for _, task := range tasks {
		t.Run(task.name, func(t *testing.T) {
			lesson := task.request(task.values[0])
			lesson.URL, lesson.Steps, lesson.SignIn = lab.url+start, task.steps, "keeper"
			if taught := task.perform(t, lab, rote, lesson, task.values[0]); taught.Skill == nil {
				t.Fatalf("teaching made no skill: %s", taught.Note)
			}
			for _, values := range task.values[1:] {
				replay := task.request(values)
				replay.Host = lab.host
				task.perform(t, lab, rote, replay, values)
			}
			task.refuse(t, lab, rote)
		})
	}
}

func (k task) request(values []string) run.Request {
	request := run.Request{Task: skill.Phrase(k.wording, values), StepTimeoutMS: stepTimeoutMS}
	if strings.HasSuffix(values[0], ".csv") {
		request.Files = map[string][]byte{values[0]: []byte(uploaded)}
	}
	return request
}

// perform makes a run that must succeed, and judges it by the disk.
func (k task) perform(t *testing.T, lab server, rote *Rote, request run.Request, values []string) run.Run {
	want := lab.stored(t)
	if k.change != nil {
		k.change(want, values)
	}
	got := rote.Run(t, request)
	t.Logf("%5d ms  %s", got.DurationMS, got.Task)
	if stored := lab.stored(t); got.Status != run.Succeeded || !maps.Equal(stored, want) {
		t.Errorf("%s: %s, and the disk holds %q, want %q\n%s", got.Task, got.Status, stored, want, rote.Story(t, got))
	} else if k.result != nil {
		if is, should := k.result(got, want, values); is != should {
			t.Errorf("%s brought back %q, want %q", got.Task, is, should)
		}
	}
	return got
}

// refuse makes the replay that must stop.
func (k task) refuse(t *testing.T, lab server, rote *Rote) {
	const shortTimeoutMS = 10_000 // the replay waits it out
	before, request := lab.stored(t), k.request(k.impossible)
	request.Host, request.StepTimeoutMS = lab.host, shortTimeoutMS
	got := rote.Run(t, request)
	if stored := lab.stored(t); got.Status != run.Failed || !maps.Equal(stored, before) {
		t.Errorf("%s: %s, and the disk holds %q, want %q\n%s", got.Task, got.Status, stored, before, rote.Story(t, got))
	}
}
