"""A set of terms, and what a server may send in its place."""

POLICY = """Pebblenote Terms of Service

These terms are an agreement between you and Pebblenote Ltd. By using the service, you agree \
to them.

Your account

You must be at least 16 years old to use the service. You are responsible for all activity on your \
account. We may close an account that has been idle for 90 days.

Fees

The Plus plan costs $4 a month. We will tell you before we change a price. You may cancel your \
subscription at any time, and it then ends with the billing period.

Your content

You keep ownership of the notes that you write. We use your content only to provide the service. \
We do not sell your personal data. We keep server logs for 30 days.

Acceptable use

You must not use the service to break the law. You must not try to reach another user's account. \
We may remove content that infringes the rights of others.

Liability

We provide the service "as is", without warranties of any kind. We are not liable for indirect \
losses that arise from your use of the service. Nothing in these terms limits a liability that the \
law does not allow us to limit.

Changes and disputes

We may change these terms, and will email you when we do. These terms are governed by the laws of \
Ireland. If a court finds a part of these terms invalid, the rest remains in force.

Please write to help@example.com if you have any questions about these terms.
"""

GERMAN = """Nutzungsbedingungen

Diese Bedingungen sind ein Vertrag zwischen Ihnen und der Pebblenote GmbH. Sie müssen mindestens \
16 Jahre alt sein, um den Dienst zu nutzen.

Der Tarif Plus kostet 4 € im Monat. Sie können Ihr Abonnement jederzeit kündigen.

Wir verkaufen Ihre persönlichen Daten nicht an Dritte. Wir speichern Protokolle für 30 Tage.

Wir dürfen Inhalte prüfen, die gegen geltendes Recht verstoßen. Fragen richten Sie bitte an \
hilfe@example.com oder an unseren Kundendienst.
"""

BROKEN = {
    "an error page": "502 Bad Gateway\n\nThe server did not answer. Please try again later.",
    "a bot check": "Just a moment...\n\nWe are checking your browser before you reach this site.",
    "a sign-in page": "Email\n\nPassword\n\nLog in\n\nNew here? Join us today.",
    "a request for consent": "We and our partners use cookies to process your personal data, as "
    "our privacy policy describes.\n\nAccept all\n\nManage choices",
    "an empty page": "Pebblenote\n\nHome\n\nPricing\n\nBlog",
}
