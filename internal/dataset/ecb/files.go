package ecb

import "cultureboard/internal/dataset/upstream"

func imagesPath(model string) string {
	return "ecb-human-survey/public/dataset/" + model + "/prompt-img-path_s3.csv"
}

func answersPath(model string) string { return "evaluation/output/" + model + "/cultural_metrics.csv" }

func metricsPath(model string) string { return "evaluation/output/" + model + "/general_metrics.csv" }

// files lists the files that Build reads.
func files() []upstream.File {
	return []upstream.File{
		{Path: imagesPath("flux"), Rows: 468, SHA256: "b8145728c88e27bd95d2a6288ffc21c2f984b86f667372e490275cb8b43630ad"},
		{Path: answersPath("flux"), Rows: 11172, SHA256: "78b22912e770c712c6860b79cce20ea89334b5c658f9079cdbfa40b42c7107bc"},
		{Path: metricsPath("flux"), Rows: 2808, SHA256: "a5d1ea1c52319874f4eede523ccb2b1a2651ed37a5f0ca93d9fe0b0456337364"},
		{Path: imagesPath("hidream"), Rows: 468, SHA256: "91c120e633511689fad772b2e8ccd58c922ccd27f8f402ddb1c1db2776b4f121"},
		{Path: answersPath("hidream"), Rows: 11172, SHA256: "7cf8297064e09e50c39719aa8cdb018ac4fa5de95a7c8f39369c591e51d7482a"},
		{Path: metricsPath("hidream"), Rows: 2808, SHA256: "adea6e88ef86906f6054f430795ebfcd7bcd503e8fa04024d39b986a58c51850"},
		{Path: imagesPath("nextstep"), Rows: 468, SHA256: "9b56c4f5018e619181dcfe29a62d87ebd350e377c16ecd0a8cb72bbd6d39c7c8"},
		{Path: answersPath("nextstep"), Rows: 11220, SHA256: "aad7d395fe56f33100276ba37842da6a3e4c175a956b5124c210095fc80c2326"},
		{Path: metricsPath("nextstep"), Rows: 2808, SHA256: "c44dada6f80eaa9344b79219106bac73dedce6e3534f542c858be758424713bd"},
		{Path: imagesPath("qwen"), Rows: 468, SHA256: "e8408e9523caca5c9f673865ba471cabefebece05593ebd660cf907fe5d711b0"},
		{Path: answersPath("qwen"), Rows: 11232, SHA256: "bb6d9e572b0e1ddf78c5738d09b60376f961ea6fc18b0bf8ffaf5d90be85e1b7"},
		{Path: metricsPath("qwen"), Rows: 2808, SHA256: "37aa5a584cfd86f4acc701f132e2020295462015321a9c1cbbb9e4b8a7b266e2"},
		{Path: imagesPath("sd35"), Rows: 468, SHA256: "44b0a2128c4fac2bb90db7b8effffe7d9693cc2aedebc3ba79d3d5a8a6519f30"},
		{Path: answersPath("sd35"), Rows: 11208, SHA256: "3340ed0012bca9998a1f89985d3ebc89cfb692d925df24b078bac7c261b73b21"},
		{Path: metricsPath("sd35"), Rows: 2808, SHA256: "feef388974aac0638634b19386c6188361de451881b83c650b5dd8384759afeb"},
	}
}
