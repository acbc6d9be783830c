package ratings

import "cultureboard/internal/method"

func (m *ratings) Baseline() method.Baseline {
	return method.Baseline{Explanation: "Only its raters could say what one answer for every prompt would earn, and nobody has rated one."}
}
