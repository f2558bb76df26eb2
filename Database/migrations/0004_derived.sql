-- Rows that the server computes from facts, and can always rebuild. Apps read them through the views in `public`.
create schema derived;

-- Work left to do. There is no unique key, so that concurrent writers never wait for or swallow each other's marks.
create table derived.marks (
    patient_id uuid not null references public.users on delete cascade,
    -- A marker's name, a field's id, or a kind of fact such as 'answers'.
    subject text not null,
    -- Null means every day.
    day date
);
create index on derived.marks (patient_id);

create table derived.progress (
    patient_id uuid primary key references public.users on delete cascade,
    -- History before this day is final. Null means that none of it is.
    scored_through date,
    -- The day up to which tracked answers have been worked out.
    answered_through date,
    catalog_version text,
    -- When catch-up must next look at this patient: now if it is behind, and otherwise at their next midnight.
    due_at timestamptz not null default '-infinity',
    -- What was drawn from the record under one revision may be shown again until the next.
    revision uuid
);
create index on derived.progress (due_at);
create index on derived.progress (catalog_version);

-- Today's score: a row for each pillar, and one whose `scope` is 'overall'.
create table derived.scores (
    patient_id uuid not null references public.users on delete cascade,
    scope text not null,
    -- Out of 1000. Null while coverage is too low.
    points numeric,
    coverage numeric not null,
    item_count integer not null,
    biomarkers_points numeric not null,
    biomarkers_max numeric not null,
    behaviors_points numeric not null,
    behaviors_max numeric not null,
    education_points numeric not null,
    education_max numeric not null,
    updated_at timestamptz not null default now(),
    primary key (patient_id, scope)
);

-- The same as of each day that had a score.
create table derived.score_history (
    patient_id uuid not null references public.users on delete cascade,
    scope text not null,
    day date not null,
    points numeric not null,
    coverage numeric not null,
    biomarkers_points numeric not null,
    biomarkers_max numeric not null,
    behaviors_points numeric not null,
    behaviors_max numeric not null,
    education_points numeric not null,
    education_max numeric not null,
    primary key (patient_id, day, scope)
);

create table derived.item_scores (
    patient_id uuid not null references public.users on delete cascade,
    pillar_id text not null,
    -- A marker's key, a question's number or a lesson's id.
    item_id text not null,
    item_type text not null check (item_type in ('biomarker', 'biometric', 'behavior', 'lesson')),
    item_name text not null,
    status text not null check (status in ('scored', 'missing', 'unusable', 'set_aside')),
    reason text,
    -- A reading in the marker's reference unit, or an answer's value.
    value numeric,
    comparator text,
    unit text,
    -- The band that a reading falls in, or an answer's wording.
    label text,
    tone text,
    observed_at timestamptz,
    observed_on date,
    data_source text,
    fraction numeric not null,
    points numeric not null,
    max_points numeric not null,
    nominal_points numeric not null,
    primary key (patient_id, pillar_id, item_id)
);

create table derived.notices (
    patient_id uuid not null references public.users on delete cascade,
    -- A marker's key or a screener's id.
    subject_id text not null,
    subject_type text not null check (subject_type in ('marker', 'screener')),
    title text not null,
    urgency text not null check (urgency in ('today', 'appointment')),
    message text not null,
    value numeric,
    comparator text,
    unit text,
    observed_on date not null,
    crisis_line text,
    primary key (patient_id, subject_type, subject_id)
);
