package web

import (
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// submitting routes the form, a submission's private pages, and their API.
func (r router) submitting() {
	r.fresh(route.Submit, sharedForm("Submit results", r.showSubmitForm))
	r.echo.POST(route.Submit, r.withRequest(r.postSubmitForm), noStore, sameOrigin)
	r.read(route.Program, r.Program.serve)
	for _, format := range []string{"csv", "jsonl"} {
		r.cached(route.API+route.BoardPath(":benchmark", "")+"/template."+format, resultsTemplate(format))
	}

	own := route.SubmissionPath(":submission")
	r.fresh(own, r.showSubmission)
	r.form(own+"/request-review", r.asSubmitter(r.Submissions.RequestReview, backToSubmission))
	r.form(own+"/withdraw", r.asSubmitter(r.Submissions.Withdraw, backToSubmission))
	r.private(route.PrivateEntry, uncached(withEntry(entryPage)))
	r.private(route.PrivateEntry+route.SamplePage, uncached(samplePage))
	r.private(route.PrivateEntry+route.SampleMedia, r.serveMedia)
	r.private(route.PrivateEntry+route.SampleThumbnail, r.serveMedia)
	r.private(route.PrivateEntry+route.EntryHints, r.serveHints)
	r.read(own+string(route.Compare), r.withRequest(r.privately(r.showPrivateComparison)), noStore, noReferrer)
	r.privateTable(route.Compare, r.servePrivateComparison)
	r.privateTable(route.Failures, asFile(privateFailures))
	r.privateFile(route.FindingsFile, route.FindingsFile, r.serveFindingsFile)

	r.echo.POST(route.API+"/submissions", r.postSubmission, noStore)
	r.fresh(route.API+own, r.getSubmission)
	r.deciding(own)
	r.apiAction(route.EntryPath(":entry")+"/retract", r.withToken(r.retract, noContent))
}

// apiAction routes what a program sends without a file.
func (r router) apiAction(path string, send handlerFunc) {
	r.echo.POST(route.API+path, r.withRequest(send), noStore, smallBody)
}

// deciding routes the API's way through review, below the path of a submission or of a study.
func (r router) deciding(own string) {
	r.apiAction(own+"/request-review", r.asSubmitter(r.Submissions.RequestReview, r.getSubmission))
	r.apiAction(own+"/withdraw", r.asSubmitter(r.Submissions.Withdraw, r.getSubmission))
	r.apiAction(own+"/approve", r.withToken(r.approve, r.getSubmission))
	r.apiAction(own+"/reject", r.withToken(r.reject, r.getSubmission))
}

// privateFile routes one of a submission's downloads twice: below its page for a browser, and in the API for a program.
func (r router) privateFile(belowPage, inAPI string, handler handlerFunc) {
	own := route.SubmissionPath(":submission")
	r.read(own+belowPage, r.withRequest(r.privately(asInTheAPI(handler))), noStore, noReferrer)
	r.fresh(route.API+own+inAPI, r.privately(handler))
}

// privateTable routes a table of a submission as JSON and as CSV.
func (r router) privateTable(page route.BoardPage, handler handlerFunc) {
	r.privateFile(string(page)+view.PrivateJSON, string(page)+view.JSON, handler)
	r.privateFile(string(page)+view.CSV, string(page)+view.CSV, handler)
}

// correcting routes readers' corrections and reports.
func (r router) correcting() {
	for path, draft := range map[string]draftFunc{
		route.BoardPath(":benchmark", route.Correct):   draftCorrection,
		route.EntryPath(":entry") + route.SampleReport: draftReport,
	} {
		r.fresh(path, sharedForm("Send a correction", showCorrectionForm(draft)))
		r.form(path, r.postCorrection(draft))
	}
}

// adminForms is the forms on a page, by what each adds to the page's path.
type adminForms map[string]adminAction

// desk routes one of the maintainers' pages, and its forms.
func (r router) desk(path string, page adminPage, forms adminForms) {
	r.fresh(route.Review+path, r.asAdminPage(page))
	for suffix, do := range forms {
		r.form(route.Review+path+suffix, r.asAdminForm(page, suffix, do))
	}
}

// reviewing routes the maintainers' pages.
func (r router) reviewing() {
	r.fresh(signInPath, r.showSignIn)
	r.form(signInPath, r.signIn)
	r.form(route.Review+"/sign-out", r.signOut)

	r.desk("", r.queuePage, nil)
	r.desk("/log", r.logPage, nil)
	r.desk("/password", r.passwordPage, adminForms{"": r.changePassword})
	r.desk("/submissions/:submission", r.reviewPage, adminForms{"/approve": r.approve, "/reject": r.reject})
	r.desk("/benchmarks/:benchmark", r.adminBenchmarkPage, adminForms{"/release": r.release, "/cancel": r.cancelVersion})
	r.desk("/corrections/:correction", r.correctionPage, adminForms{
		"/accept": r.acceptCorrection, "/decline": r.declineCorrection, "/leave-credit-off": r.leaveCreditOff,
	})
	r.desk("/entries/:entry", r.adminEntryPage, adminForms{"/retract": r.retract})
	r.desk("/entries/:entry"+route.SamplePage, hidingPage, adminForms{"": r.hide})
	r.addingBenchmarks()
	r.purging()
}
