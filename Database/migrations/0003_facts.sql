-- What people entered. Every key starts with the patient, so that these tables can be sharded by patient.
-- `local_day` is fixed on writing, so that travel never rewrites the past.

create table public.users (
    id uuid primary key references auth.users on delete cascade,
    -- In kg and cm. They follow the newest readings, and writing one records a reading.
    weight numeric(5, 2),
    height numeric(5, 2),
    age integer check (age > 0 and age < 150),
    gender text check (gender in ('male', 'female', 'other')),
    activity_level text check (
        activity_level in ('sedentary', 'lightly_active', 'moderately_active', 'very_active', 'extra_active')
    ),
    -- In kcal a day.
    bmr numeric(7, 2),
    tdee numeric(7, 2),
    birth_date date,
    -- The sex whose reference ranges apply, where `gender` does not say.
    reference_sex text check (reference_sex in ('male', 'female')),
    display_name text check (length(display_name) <= 100),
    time_zone text not null default 'UTC',
    region text not null default 'us' check (region in ('us', 'uk', 'europe')),
    -- Marker key to unit symbol, where the person differs from their region.
    preferred_units jsonb not null default '{}' check (
        jsonb_typeof(preferred_units) = 'object'
        and not jsonb_path_exists(preferred_units, 'strict $.* ? (@.type() != "string")', silent => true)
        and length(preferred_units::text) <= 10000
    ),
    hides_weight boolean not null default false,
    -- The questions for which the person's own answer stands, whatever they track.
    own_answers numeric(4, 2)[] not null default '{}' check (
        cardinality(own_answers) <= 200 and array_ndims(own_answers) <= 1
        and array_position(own_answers, null) is null and 0 < all (own_answers) and 100 > all (own_answers)
    ),
    created_at timestamptz not null default now(),
    updated_at timestamptz not null default now()
);

create table public.patient_conditions (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    condition text not null check (
        condition in ('pregnancy', 'diabetes', 'kidney_disease', 'eating_disorder', 'shift_work')
    ),
    -- Inclusive; null is open.
    started_on date check (started_on between '1900-01-01' and '2999-12-31'),
    ended_on date check (ended_on between '1900-01-01' and '2999-12-31'),
    created_at timestamptz not null default now(),
    primary key (patient_id, id),
    constraint condition_ends_after_it_starts check (ended_on >= started_on)
);

create table public.patient_marker_values_history (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    marker_type text not null check (marker_type in ('biomarker', 'biometric')),
    marker_name text not null check (length(marker_name) between 1 and 100),
    -- The value, its unit and the lab's range are kept as given.
    marker_value numeric not null,
    marker_unit text check (length(marker_unit) <= 40),
    comparator text check (comparator in ('<', '<=', '>=', '>')),
    lab_range_low numeric,
    lab_range_high numeric,
    is_fasting boolean,
    reading_date timestamptz not null default now(),
    -- The reading's own zone, where it differs from the patient's.
    time_zone text,
    local_day date not null,
    -- Rows marked 'calculated' are derived, and only the server writes them.
    data_source text not null default 'wellpath_app' check (
        data_source in ('wellpath_app', 'clinician_web', 'import', 'healthkit', 'calculated')
    ),
    provider text check (length(provider) <= 100),
    notes text check (length(notes) <= 2000),
    -- For a row from a practice: which one, and who there.
    practice_id uuid,
    entered_by text,
    created_at timestamptz not null default clock_timestamp(),
    primary key (patient_id, id)
);
create index readings_by_marker on public.patient_marker_values_history (patient_id, marker_name, local_day);
create index fasting_readings_by_marker on public.patient_marker_values_history (patient_id, marker_name, local_day)
    where is_fasting;
create index readings_by_day on public.patient_marker_values_history (patient_id, local_day);

create table public.patient_behavioral_values_history (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    question_number numeric(4, 2) not null,
    response_value numeric not null,
    -- The option's wording when it was chosen.
    response_text text,
    effective_date timestamptz not null default now(),
    local_day date not null,
    -- The last day on which a tracked answer held; null while it still does.
    last_day date,
    data_source text not null default 'questionnaire_initial' check (
        data_source in ('questionnaire_initial', 'check_in_update', 'tracked_data_auto_update', 'clinician_entry')
    ),
    -- For a row from a practice: which one, and who there.
    practice_id uuid,
    entered_by text,
    created_at timestamptz not null default clock_timestamp(),
    primary key (patient_id, id)
);
create index answers_by_question on public.patient_behavioral_values_history (patient_id, question_number, local_day);
create index own_answers_by_question on public.patient_behavioral_values_history (patient_id, question_number, local_day)
    where data_source <> 'tracked_data_auto_update';
create index tracked_answers on public.patient_behavioral_values_history (patient_id, (coalesce(last_day, 'infinity')))
    where data_source = 'tracked_data_auto_update';
