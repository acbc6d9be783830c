package web

import (
	"cultureboard/internal/route"
)

// submitting routes the form, a submission's private pages, and their API.
func (r router) submitting() {
	r.read("/submit", r.withRequest(r.showSubmitForm), noStore)
	r.echo.POST("/submit", r.withRequest(r.postSubmitForm), noStore, sameOrigin)
	for _, format := range []string{"csv", "jsonl"} {
		r.cached(route.API+route.BoardPath(":benchmark", "")+"/template."+format, resultsTemplate(format))
	}

	own := route.SubmissionPath(":submission")
	r.read(own, r.withRequest(r.showSubmission), noStore)
	r.echo.POST(own+"/request-review", r.withRequest(r.fromSubmitterForm(r.Submissions.RequestReview)), noStore, sameOrigin, smallBody)
	r.echo.POST(own+"/withdraw", r.withRequest(r.fromSubmitterForm(r.Submissions.Withdraw)), noStore, sameOrigin, smallBody)
	r.private(route.PrivateEntry, uncached(withEntry(entryPage)))
	r.private(route.PrivateEntry+route.SamplePage, uncached(samplePage))
	r.private(route.PrivateEntry+route.SampleMedia, r.serveMedia)
	r.private(route.PrivateEntry+route.SampleThumbnail, r.serveThumbnail)
	r.private(route.PrivateEntry+route.EntryHints, serveHints)

	r.echo.POST(route.API+"/submissions", r.postSubmission, noStore)
	r.read(route.API+own, r.withRequest(r.getSubmission), noStore)
	act := func(path string, send handlerFunc) {
		r.echo.POST(route.API+path, r.withRequest(send), noStore, smallBody)
	}
	act(own+"/request-review", r.fromSubmitter(r.Submissions.RequestReview))
	act(own+"/withdraw", r.fromSubmitter(r.Submissions.Withdraw))
	act(own+"/approve", r.withToken(r.approve, r.getSubmission))
	act(own+"/reject", r.withToken(r.reject, r.getSubmission))
	act(route.EntryPath(":entry")+"/retract", r.withToken(r.retract, noContent))
}

// correcting routes readers' corrections and reports.
func (r router) correcting() {
	for path, draft := range map[string]draftFunc{
		route.BoardPath(":benchmark", route.Correct):   draftCorrection,
		route.EntryPath(":entry") + route.SampleReport: draftReport,
	} {
		r.read(path, r.withRequest(showCorrectionForm(draft)), noStore)
		r.echo.POST(path, r.withRequest(r.postCorrection(draft)), noStore, sameOrigin, smallBody)
	}
}

// reviewing routes the maintainers' pages.
func (r router) reviewing() {
	r.read(signInPath, r.withRequest(showSignIn), noStore)
	r.echo.POST(signInPath, r.withRequest(r.signIn), noStore, sameOrigin, smallBody)

	page := func(path string, show adminPage) {
		r.read(route.Review+path, r.withRequest(r.asAdminPage(show)), noStore)
	}
	form := func(path string, do adminAction) {
		r.echo.POST(route.Review+path, r.withRequest(r.asAdminForm(do)), noStore, sameOrigin, smallBody)
	}
	page("", r.queuePage)
	page("/log", r.logPage)
	form("/sign-out", r.signOut)
	page("/submissions/:submission", r.reviewPage)
	form("/submissions/:submission/approve", r.approve)
	form("/submissions/:submission/reject", r.reject)
	page("/benchmarks/:benchmark", r.adminBenchmarkPage)
	form("/benchmarks/:benchmark/release", r.release)
	form("/entries/:entry/retract", r.retract)
	page("/corrections/:correction", r.correctionPage)
	form("/corrections/:correction/accept", r.acceptCorrection)
	form("/corrections/:correction/decline", r.declineCorrection)
	page("/entries/:entry"+route.SamplePage, hidingPage)
	form("/entries/:entry"+route.SamplePage, r.hide)
}
