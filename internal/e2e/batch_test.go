package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	. "rote/internal/e2e/rig"
	"rote/internal/model/batch"
	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/practice"
)

func TestABatchWritesEachRowOnce(t *testing.T) { refundsInABatch(t, 20) }

// refundsInABatch runs a file of so many rows, five of them bad, and then the same file again.
func refundsInABatch(t *testing.T, rows int) {
	t.Parallel()
	good := rows - 5
	ofRows, last := fmt.Sprintf("of %d rows done", rows), 1010+good
	r := Start(t)
	p := newPerson(t, r.URL)
	p.becomesAdmin(r.App.SetupLink)
	p.presses("Demonstrate a task") // refunds order 1002
	p.sees("Succeeded")
	refund := r.Succeed(t, run.Request{Task: `Refund order "1003"`, Host: practice.Host}).Skill

	// "Paid" is on the page but is no order, so it fails as a changed page would.
	orders := []string{"1002"}
	for order := 1011; order <= last; order++ {
		orders = append(orders, fmt.Sprint(order))
	}
	orders = slices.Insert(slices.Insert(orders, rows*3/5, "Paid"), rows/3, "9999", "", "1.01E+03")
	file := "\uFEFFRefunds for March;;\r\n;;\r\nReason;Order no.;Amount\r\n"
	for _, order := range orders {
		file += "Damaged;" + order + ";12,50\r\n"
	}
	path := filepath.Join(t.TempDir(), "refunds.csv")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	upload := func() {
		t.Helper()
		p.opens("/batches/new?skill=" + refund.ID)
		p.do("choosing the file", chromedp.SetUploadFiles(`//input[@type="file"]`, []string{path}))
		p.presses("Upload and preview")
		p.sees(fmt.Sprint(rows, " rows"), "header in row 3")
	}
	finishes := func(texts ...string) {
		t.Helper()
		p.presses("Start batch")
		p.sees(ofRows)
		id := Call[paging.Page[batch.Batch]](t, r.Client, http.MethodGet, "/batches", nil).Items[0].ID
		Call[batch.Batch](t, r.Client, http.MethodGet, "/batches/"+id+"?wait=600", nil) // on a busy machine, this outlasts a person's patience
		p.sees(append(texts, "Finished")...)
	}
	// The site counts every request to refund, also one that it refuses.
	siteHas := func(last int) {
		t.Helper()
		for _, order := range r.App.Practice.Orders() {
			want := map[int]int{1002: 2, 1003: 1}[order.ID]
			if last == 0 && order.ID == 1002 || order.ID >= 1011 && order.ID <= last {
				want = 1
			}
			if order.Refunds != want {
				t.Errorf("order %d was sent %d refunds, want %d", order.ID, order.Refunds, want)
			}
		}
	}

	upload()
	p.sees(fmt.Sprint(rows-2, " pending"), "2 invalid", `Refund order "1011"`)
	p.presses("Rehearse a row")
	p.sees("Row 4 is ready to write")
	siteHas(0)

	began := time.Now()
	finishes(fmt.Sprint(good, " ", ofRows), "1 refused", "2 failed", "2 invalid")
	t.Logf("the batch took %s", time.Since(began))
	siteHas(last)
	p.presses("2 failed")
	p.sees(`Nothing on the page is exactly “9999”`, `Refund order "Paid"`)
	p.presses("2 invalid")
	p.sees("It has no value", "a spreadsheet has rounded")
	p.presses("1 refused")
	p.sees("The site refused the write", "409")

	upload()
	p.sees(fmt.Sprint(good+1, " held"), "Another batch has done the same values")
	finishes("0 "+ofRows, fmt.Sprint(good+1, " held"), "2 failed")
	siteHas(last)
	if after := Call[skill.Skill](t, r.Client, http.MethodGet, "/skills/"+refund.ID, nil); after.State != skill.Trusted || after.Rev != 1 || after.Fails != 0 {
		t.Errorf("the skill is %s at revision %d, with %d failures", after.State, after.Rev, after.Fails)
	}
}
