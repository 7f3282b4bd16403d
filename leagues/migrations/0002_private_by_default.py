from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="upload",
            name="due_at",
        ),
        migrations.AddField(
            model_name="adjustment",
            name="is_reason_public",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="competition",
            name="listed_as",
            field=models.SlugField(
                blank=True,
                editable=False,
                help_text="Its slug before it was made secret.",
                max_length=80,
            ),
        ),
        migrations.AddField(
            model_name="competition",
            name="typed_names",
            field=models.ManyToManyField(
                editable=False,
                help_text="The members with no account whose names it may show.",
                related_name="typed_for",
                to="leagues.member",
            ),
        ),
        migrations.AddField(
            model_name="logline",
            name="clubs",
            field=models.ManyToManyField(
                help_text="Those its reason concerns.", related_name="+", to="leagues.club"
            ),
        ),
        migrations.AddField(
            model_name="logline",
            name="is_reason_public",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="upload",
            name="answers",
            field=models.JSONField(
                default=dict, help_text="To the questions that the file raises."
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="attempts",
            field=models.PositiveSmallIntegerField(default=0, help_text="At saving it."),
        ),
        migrations.AddField(
            model_name="upload",
            name="digest",
            field=models.CharField(
                blank=True, help_text="Of the data, which is wiped.", max_length=64
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="listed",
            field=models.BooleanField(default=False, help_text="Of the competition to create."),
        ),
        migrations.AlterField(
            model_name="competition",
            name="listed",
            field=models.BooleanField(
                default=True,
                help_text="Anyone can find a listed competition, with its players' names. An unlisted one is seen only by those who have its secret link.",
                verbose_name="show it in the lists",
            ),
        ),
    ]
