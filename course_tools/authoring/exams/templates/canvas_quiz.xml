<?xml version="1.0" encoding="UTF-8"?>
{% import "parts.html" as parts %}
{% macro material(html) %}<material><mattext texttype="text/html">&lt;div&gt;{{ html | forceescape }}&lt;/div&gt;</mattext></material>{% endmacro %}
{% macro field(name, value) %}<qtimetadatafield><fieldlabel>{{ name }}</fieldlabel><fieldentry>{{ value }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro feedback(id, html) %}<itemfeedback ident="{{ id }}_fb"><flow_mat>{{ material(html) }}</flow_mat></itemfeedback>{% endmacro %}
{% macro show(id, condition) %}<respcondition continue="Yes"><conditionvar>{{ condition | safe }}</conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ id }}_fb"/></respcondition>{% endmacro %}
{% macro equal(value) %}<varequal respident="response1">{{ value }}</varequal>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ quiz }}" title="{{ course.title() }} ({{ exam.code }})">
<section ident="root_section">
{% for topic, questions in bank.items() %}
{% set group, number = quiz ~ "_" ~ loop.index, loop.index %}
<section ident="{{ group }}" title="{{ topic.id }}">
  <selection_ordering><selection>
    <selection_number>1</selection_number>
    <selection_extension><points_per_item>{{ topic.points }}</points_per_item></selection_extension>
  </selection></selection_ordering>
  {% for question in questions %}
  <item ident="{{ group }}_{{ loop.index }}" title="{{ number }}.{{ loop.index }}">
    <itemmetadata><qtimetadata>
      {{ field("question_type", "multiple_choice_question" if question.is_choice else "numerical_question") }}
      {{ field("points_possible", topic.points) }}
    </qtimetadata></itemmetadata>
    <presentation>
      {{ material(parts.on_screen(question, "%24IMS-CC-FILEBASE%24/images")) }}
      {% if question.is_choice %}
      <response_lid ident="response1" rcardinality="Single"><render_choice>
        {% for answer in question.answers %}
        <response_label ident="{{ answer.value }}">{{ material(answer.text | with_code) }}</response_label>
        {% endfor %}
      </render_choice></response_lid>
      {% else %}
      <response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
      {% endif %}
    </presentation>
    <resprocessing>
      <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
      {{ show("general", "<other/>") }}
      {% for answer in question.answers if question.is_choice and answer.why %}
      {{ show(answer.value, equal(answer.value)) }}
      {% endfor %}
      <respcondition continue="No">
        {% if question.is_choice %}
        <conditionvar>{{ equal(question.right.value) }}</conditionvar>
        {% else %}
        {% set right = question.right.value[0] %}
        <conditionvar><or>{{ equal(right | number) }}<and>
          <vargte respident="response1">{{ (right - question.margin) | number }}</vargte>
          <varlte respident="response1">{{ (right + question.margin) | number }}</varlte>
        </and></or></conditionvar>
        {% endif %}
        <setvar action="Set" varname="SCORE">100</setvar>
      </respcondition>
      {% if not question.is_choice %}{{ show("general_incorrect", "<other/>") }}{% endif %}
    </resprocessing>
    {{ feedback("general", parts.solution(question)) }}
    {% for answer in question.answers if question.is_choice and answer.why %}
    {{ feedback(answer.value, parts.why(answer)) }}
    {% endfor %}
    {# Canvas gives full marks for every number that it imports, so the slips are only listed. #}
    {% if not question.is_choice %}{{ feedback("general_incorrect", parts.wrong_answers(question)) }}{% endif %}
  </item>
  {% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
