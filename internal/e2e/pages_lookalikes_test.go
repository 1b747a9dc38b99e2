package e2e

import (
	"net/http"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

// pupils is a table with a button in each row.
func pupils(names ...string) string {
	return "<table><tr><th>Pupil<th></tr>" + repeated("<tr><td>@<td>"+postButton("Remove", "pupil", "@"), names...) + "</table>"
}

func TestPagesWhereAnotherListHasTheValue(t *testing.T) {
	remove := func(name, body string) pageCase {
		return lesson(name, `Remove "Bo"`, body, Click("[value=Bo]")).asked(`Remove "Eli"`)
	}
	turning := func(name, query, firstTitle, secondTitle string) pageCase {
		return remove(name, "").serving("/", Render(func(r *http.Request) string {
			if r.URL.RawQuery == "" {
				return "<h1>" + firstTitle + "</h1>" + pupils("Al", "Bo") + "<a href='/?" + query + "'>Next</a>"
			}
			return "<h1>" + secondTitle + "</h1>" + pupils("Di", "Eli") + "<a href='/'>Previous</a>"
		}))
	}
	formerYear := "<details><summary>Last year</summary>" + pupils("Di", "Eli") + "</details>"
	closing := func(class string) string { return postButton("Close the class", "class", class) }
	formerClass := "<details><summary>Last year</summary>" + closing("old") + "</details>"
	teachers := "<div>" + repeated("<div class=card><h3>@</h3><p>Teacher</p>"+postButton("Remove now", "pupil", "@")+"</div>", "Di", "Eli") + "</div>"
	runCases(t, []pageCase{
		turning("Next leads to another class", "n=8", "Class 7", "Class 8").stopsAs(run.ValueNotOnPage),
		turning("Next leads to another day", "on=2031-03-11", "Pupils", "Pupils").stopsAs(run.ValueNotOnPage),
		turning("the title counts the rows", "n=2", "Pupils 1–2 of 4", "Pupils 3–4 of 4").sends("/save pupil=Eli"),
		turning("the title gains the page", "n=2", "Pupils", "Pupils, page 2").sends("/save pupil=Eli"),
		remove("a list that was folded in teaching too", pupils("Al", "Bo")+formerYear).becomes("<p>No pupils</p>" + formerYear).stopsAs(run.ValueNotOnPage),
		lesson("a button that was folded in teaching too", "Close the class", closing("new")+formerClass, Click("[value=new]")).becomes(formerClass).stopsAs(run.TargetNotFound),
		remove("cards stand beside the taught table", pupils("Al", "Bo")+teachers).stopsAs(run.ValueNotOnPage),
	})
}

func TestPagesWhereAControlsWordsSayWhatItDoes(t *testing.T) {
	advances := js(`for (const a of document.links) a.onclick = () => { post('/advance', {id: a.id}).then(() => say('Updated')); return false }`)
	next := "<table><tr><th>Order<th>Next</tr><tr><td>P-51<td><a id=701 href=#>Confirm</a><tr><td>P-52<td><a id=702 href=#>Ship</a><tr><td>P-53<td><a id=703 href=#>Refund</a></table>"
	locks := "<ul><li><a id=701 href=#>Al: Unlock</a><li><a id=702 href=#>Bo: Unlock</a><li><a id=703 href=#>Cy: Lock</a></ul>"
	refund := func(name, share string) string {
		return "<table><tr><th>Customer<th></tr><tr><td>" + name + "<td>" + postButton("Refund "+share, "to", name) + "</table>"
	}
	budgets := func(lastYear string) string {
		line := func(name, year string) string {
			return "<li><span>" + name + " " + year + "</span>" + postButton("Close", "of", name)
		}
		return "<ul>" + line("Al", "2031") + line("Bo", "2031") + line("Cy", lastYear) + "</ul>"
	}
	grants := func(lastRight string) string {
		box := func(name, right string) string {
			return "<li><label><input type=checkbox name=grant value=" + name + "> " + name + " (" + right + ")</label>"
		}
		return form("<ul>" + box("Al", "read only") + box("Bo", "read only") + box("Cy", lastRight) + "</ul>" + saveButton)
	}
	owners := form("<label for=owner>Owner</label><input id=owner role=combobox aria-controls=list><input type=hidden name=owner id=picked>"+saveButton) +
		"<div id=list role=listbox style=position:absolute></div>" + js(`var ids = {Al: 701, Bo: 702};
		owner.oninput = () => list.innerHTML = '<div role=option id=' + ids[owner.value] + '>' + owner.value + ' (desk ' + ids[owner.value] + ')</div><div role=option id=999>' + owner.value + '</div>';
		list.onclick = e => { picked.value = e.target.id; list.innerHTML = '' }`)
	runCases(t, []pageCase{
		lesson("each row has another deed", `Send out "P-52"`, next+advances, Click("[id='702']")).asked(`Send out "P-53"`).stopsAs(run.TargetNotFound),
		lesson("the deed follows the value", `Let "Bo" in`, locks+advances, Click("[id='702']")).asked(`Let "Cy" in`).stopsAs(run.ValueNotOnPage),
		lesson("a lone row's button has a share", `Compensate "Bo"`, refund("Bo", "10%"), Click("button")).becomes(refund("Cy", "100%")).asked(`Compensate "Cy"`).stopsAs(run.TargetNotFound),
		lesson("every row has the same year", `Close the budget of "Bo"`, budgets("2031"), Click("[value=Bo]")).becomes(budgets("2030")).asked(`Close the budget of "Cy"`).stopsAs(run.ValueNotOnPage),
		lesson("every box has the same rider", `Share with "Bo"`, grants("read only"), Check("[value=Bo]"), Click("#save")).becomes(grants("full control")).asked(`Share with "Cy"`).stopsAs(run.ValueNotOnPage),
		lesson("a list also offers what was typed", `Assign to "Al"`, owners, Fill("#owner", "Al"), Click("[id='701']"), Click("#save")).asked(`Assign to "Bo"`).sends("/save owner=702"),
	})
}

func TestOptionalStepsWhoseTargetIsNotGone(t *testing.T) {
	insure := form(partField + "<label><input type=checkbox id=insure name=insure value=yes> Insure</label>" + saveButton)
	broken := func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery != "" {
			http.Error(w, "Out of order", http.StatusInternalServerError)
			return
		}
		HTML(pupils("Al", "Bo")+"<a href='/?page=2'>Next</a>")(w, r)
	}
	runCases(t, []pageCase{
		lesson("its field has a new label", `Add part "Bolt"`, insure, Fill("#part", "Bolt"), Optional(Check("#insure")), Click("#save")).
			becomes(strings.Replace(insure, "Insure", "Insure parcel", 1)).revised().sends("/save insure=yes&part=Bolt"),
		lesson("its list breaks off", `Remove "Bo"`, "", Optional(Click("[value=Bo]"))).serving("/", broken).asked(`Remove "Eli"`).stopsAs(run.SiteUnreachable),
	})
}

func TestALiteralForAFieldThatTeachingDidNotSeeIsNotStored(t *testing.T) {
	t.Parallel()
	rote, site := Start(t), NewSite(t, page(partForm))
	taught := rote.Succeed(t, run.Request{Task: `Add part "Bolt"`, URL: site.URL, Steps: Steps(Fill("#part", "Bolt"), Optional(Fill("#f2", "tin kettle")), Click("#save"))})
	if story := rote.Story(t, taught); !strings.Contains(story, "in memory only") || strings.Contains(story, "tin kettle") {
		t.Errorf("the text was kept:\n%s", story)
	}
}
