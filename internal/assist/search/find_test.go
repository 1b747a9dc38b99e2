package search

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"rote/db"
	"rote/db/dbtest"
)

var shopManual = []string{
	"refunds.md", "# Refunds\nMoney goes back to the card.\n## Partial refunds\nRefund one line of an order.\n## Timing\nIt takes five days.",
	"shipping.md", "# Shipping\nAn order leaves in a parcel.\n## Couriers\nThe courier scans each parcel. See refunds for a lost order.",
	"storage.md", "# Storage\nThe assistant keeps each conversation.\n## Redis\nSet `RedisTrackerStore` in endpoints.yml.\n## Mongo\nSet the url.",
	"locks.md", "# Locks\nLocks keep order.\n## Redis\nSet `RedisLockStore`, as Redis is shared. Run action_listen.",
	"ru.md", "# Доставка\nКурьеры привозят заказы. Ёлки тоже.",
	"zh.md", "# 配送\n我们的快递员每天送货。猫也可以。",
	"ja.md", "# 返品\nデータベースに保存します。",
	"ko.md", "# 안내\n환불을 요청하세요.",
	"hi.md", "# मदद\nभुगतान कैसे करें",
	"ar.md", "# دليل\nالدَّفْع بالبطاقة",
	"de.md", "# Zahlung\nDie Überweisung an der Straße. ΟΔΟΣ",
}

func TestTheRightPageComesFirst(t *testing.T) {
	f := newFixture(t)
	f.add(f.assistant, shopManual...)
	for question, want := range map[string]string{
		"How do I refund an order?": "refunds.md", "scanning parcels": "shipping.md", "does my bot keep chats": "storage.md",
		"tracker store": "storage.md", "redislockstore": "locks.md", "endpoints": "storage.md", "listen": "locks.md",
		"parcle": "shipping.md", "cour": "shipping.md", `'); <b> \ & !parcel:* |`: "shipping.md",
		"КУРЬЕР": "ru.md", "елка": "ru.md", "快递": "zh.md", "猫": "zh.md", "ﾃﾞｰﾀﾍﾞｰｽ": "ja.md", "환불": "ko.md", "भुगतान": "hi.md", "الدفع": "ar.md",
		"uberweisung": "de.md", "U\u0308berweisung": "de.md", "strasse": "de.md", "οδός": "de.md",
	} {
		if got := pathsIn(f.find(question)); len(got) == 0 || got[0] != want {
			t.Errorf("%q finds %v, not %s", question, got, want)
		}
	}
	for _, question := range []string{"", "how is it", "?!", "xylophone", "\xff\x00"} {
		if got := f.find(question); len(got) > 0 {
			t.Errorf("%q finds %v", question, pathsIn(got))
		}
	}
}

func TestAResultIsTheBestSection(t *testing.T) {
	f := newFixture(t)
	f.add(f.assistant, shopManual...)
	got := f.find("how many days")[0]
	if got.Title != "Refunds" || got.Content != "## Timing\n\nIt takes five days." || !strings.HasSuffix(got.URL, "#timing") {
		t.Errorf("got %+v", got)
	}
	if spans := got.Excerpt("day"); !slices.Contains(spans, Span{"days.", true}) || !slices.Contains(spans, Span{Text: "five"}) {
		t.Errorf("the excerpt is %v", spans)
	}
}

func TestTheNewestMessageWeighsMost(t *testing.T) {
	f := newFixture(t)
	f.add(f.assistant, shopManual...)
	for _, c := range []struct {
		want     string
		messages []string
	}{
		{"refunds.md", []string{"User: Which courier?", "Assistant: The courier scans each parcel as it leaves, when shipping.", "User: And refunds?"}},
		{"shipping.md", []string{"User: refunds", "User: couriers"}},
		{"locks.md", []string{"User: And in Redis?"}},
		{"storage.md", []string{"User: Where is a conversation kept?", "User: And in Redis?"}},
		{"shipping.md", []string{"User: Which courier?", "User: Why?"}},
		{"storage.md", []string{"User: Logs:\n" + strings.Repeat("INFO epoch done\n", 5000) + "ERROR Mongo is down"}},
	} {
		if got := pathsIn(f.find(c.messages...)); got[0] != c.want {
			t.Errorf("%.80q finds %v, not %s", c.messages, got, c.want)
		}
	}
}

func TestScopes(t *testing.T) {
	f := newFixture(t)
	other := f.newAssistant("other")
	f.add(f.assistant, "own.md", "Quarantine for pets")
	f.add("", "all.md", "Quarantine for plants")
	for _, c := range []struct {
		assistant string
		scope     Scope
		want      string
	}{
		{f.assistant, Everything, "all.md own.md skills.md"}, {f.assistant, OwnFirst, "all.md own.md"}, {f.assistant, ManualOnly, "skills.md"},
		{other, OwnFirst, "all.md skills.md"}, {other, DocumentsOnly, "all.md"}, {"", Everything, "all.md skills.md"},
	} {
		found := pathsIn(must(f.Search(dbtest.Context(t), Query{AssistantID: c.assistant, Messages: []string{"quarantine"}, Scope: c.scope, Limit: MaxLimit})))
		found = slices.DeleteFunc(found, func(path string) bool { return !slices.Contains([]string{"all.md", "own.md", "skills.md"}, path) })
		if slices.Sort(found); strings.Join(found, " ") != c.want {
			t.Errorf("scope %d finds %v, not %s", c.scope, found, c.want)
		}
	}
}

func TestTwoProcessesShareOneIndex(t *testing.T) {
	f := newFixture(t)
	must(0, f.change(dbtest.Context(t), db.ManualShelf, "older", func(q *db.Queries) error {
		return q.Documents.Put(dbtest.Context(t), db.ManualShelf, "Rote", must(Read(dbtest.Context(t), "gone.md", []byte("An older page"))).pages)
	}))
	second := f
	second.Index = New(f.options)
	var starting sync.WaitGroup
	for _, process := range []fixture{f, second} {
		starting.Go(func() { must(process.Search(dbtest.Context(t), Query{Messages: []string{"parcel"}})) })
	}
	starting.Wait()
	if stored, _, err := f.store.Documents.ShelfSize(dbtest.Context(t), db.ManualShelf); err != nil || stored != len(Manual()) {
		t.Errorf("the manual has %d pages, and %d are stored: %v", len(Manual()), stored, err)
	}

	f.add(f.assistant, shopManual...)
	if len(second.find("parcel")) != 1 {
		t.Error("the second process does not find what the first added")
	}
	must(f.DeleteSource(dbtest.Context(t), f.assistant, "docs.zip"))
	if len(second.find("parcel")) != 0 {
		t.Error("the second process finds what the first deleted")
	}
}

func TestAFewNotesAreNoRasaManual(t *testing.T) {
	f := newFixture(t)
	f.add(f.assistant, "README.md", "# Our Rasa bot\n## Train\nrasa train\n## Run\nrasa run")
	if must(f.HasRasaManual(dbtest.Context(t), f.assistant)) {
		t.Error("a README passes for the manual")
	}
	var pages []string
	for n := range rasaSections {
		pages = append(pages, fmt.Sprintf("%d.md", n), "Rasa does this.")
	}
	if f.add("", pages...); !must(f.HasRasaManual(dbtest.Context(t), f.assistant)) {
		t.Error("a manual that is for all does not count")
	}
}
