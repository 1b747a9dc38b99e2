package traffic

import (
	"slices"
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

const site = "https://shop.test"

// post returns a script's write, whose fields are given as names and values in turn.
func post(path string, fields ...string) observed.Request {
	r := observed.Request{Request: skill.Request{Method: "POST", URL: site + path, Fields: map[string]string{}}, Kind: observed.Data}
	for pair := range slices.Chunk(fields, 2) {
		r.Fields[pair[0]] = pair[1]
	}
	return r
}

func TestSort(t *testing.T) {
	with := func(r observed.Request, change func(*observed.Request)) observed.Request {
		change(&r)
		return r
	}
	save, ping := post("/contacts", "name", "Kim"), post("/presence")
	polled := with(post("/sync"), func(r *observed.Request) { r.Polling = true })
	for name, c := range map[string]struct {
		action          skill.Action
		requests        []observed.Request
		own, incidental int
	}{
		"a click's write":            {skill.Click, []observed.Request{save}, 1, 0},
		"a read":                     {skill.Click, []observed.Request{with(save, func(r *observed.Request) { r.Method = "GET" })}, 0, 0},
		"a held write":               {skill.Click, []observed.Request{with(save, func(r *observed.Request) { r.Held = true })}, 0, 0},
		"a write while scrolling":    {skill.Scroll, []observed.Request{save}, 0, 1},
		"known background work":      {skill.Click, []observed.Request{ping}, 0, 1},
		"a report beside a write":    {skill.Click, []observed.Request{post("/analytics"), save}, 1, 1},
		"a write to another site":    {skill.Click, []observed.Request{with(save, func(r *observed.Request) { r.URL = "https://else.test/x" })}, 0, 1},
		"a write to the site's API":  {skill.Click, []observed.Request{with(save, func(r *observed.Request) { r.URL = "https://api.shop.test/x" })}, 1, 0},
		"a timer's only write":       {skill.Click, []observed.Request{polled}, 1, 0},
		"a timer's write, repeated":  {skill.Click, []observed.Request{polled, polled}, 0, 2},
		"a write by the page beyond": {skill.Click, []observed.Request{with(save, func(r *observed.Request) { r.At = 9 })}, 0, 1},
	} {
		sorter := NewSorter(skill.NewBlanker(nil))
		sorter.NoteBackground(ping)
		step := &observed.Step{Template: skill.Step{Action: c.action}, From: site}
		if own, incidental := sorter.Sort(step, observed.Activity{Requests: c.requests, NavigatedAt: 5}); len(own) != c.own || len(incidental) != c.incidental {
			t.Errorf("%s: %d own and %d incidental, want %d and %d", name, len(own), len(incidental), c.own, c.incidental)
		}
	}
}

func TestWhatFollowsAStepsOwnWriteIsBackground(t *testing.T) {
	step, late := &observed.Step{Template: skill.Step{Action: skill.Click}, From: site}, post("/layout")
	for _, wrote := range []bool{false, true} {
		sorter := NewSorter(skill.NewBlanker(nil))
		own := sorter.SortLate(step, observed.Activity{Requests: []observed.Request{late}}, wrote)
		if (len(own) == 0) != wrote || sorter.IsBackground(late) != wrote {
			t.Errorf("having written is %v: %d own, and background is %v", wrote, len(own), sorter.IsBackground(late))
		}
	}
}
